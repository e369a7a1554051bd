package assets

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	commonutil "helm.sh/helm/v4/pkg/chart/common/util"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// Render returns the objects of the class chart with its default values, in the
// order of their files. Those with no namespace are put in the given one.
func (b *Bundle) Render(ctx context.Context, namespace string) ([]*unstructured.Unstructured, error) {
	files, err := b.renderFiles(ctx, namespace)
	if err != nil {
		return nil, err
	}
	var objects []*unstructured.Unstructured
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasSuffix(name, "NOTES.txt") {
			continue
		}
		found, err := decode(files[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		objects = append(objects, found...)
	}
	if len(objects) == 0 {
		return nil, errors.New("the chart renders no object")
	}
	seen := map[string]bool{}
	for _, object := range objects {
		if object.GetNamespace() == "" {
			object.SetNamespace(namespace)
		}
		id := fmt.Sprintf("%s %s/%s", object.GroupVersionKind().GroupKind(), object.GetNamespace(), object.GetName())
		if seen[id] {
			return nil, fmt.Errorf("the chart renders %s twice", id)
		}
		seen[id] = true
	}
	return objects, nil
}

func (b *Bundle) renderFiles(ctx context.Context, namespace string) (map[string]string, error) {
	if err := chartutil.ProcessDependencies(b.chart, common.Values{}); err != nil {
		return nil, err
	}
	// A schema can refer to URLs and local files, which Helm would fetch.
	const skipSchema = true
	release := common.ReleaseOptions{Name: b.series.String(), Namespace: namespace, Revision: 1, IsInstall: true}
	values, err := commonutil.ToRenderValuesWithSchemaValidation(b.chart, map[string]any{}, release, nil, skipSchema)
	if err != nil {
		return nil, err
	}
	return engine.Engine{}.RenderWithContext(ctx, b.chart, values)
}

func decode(text string) (objects []*unstructured.Unstructured, err error) {
	for documents := yaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text))); ; {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return objects, nil
		}
		object := &unstructured.Unstructured{}
		if err == nil {
			err = yaml.Unmarshal(document, &object.Object)
		}
		switch {
		case err != nil:
			return nil, err
		case len(object.Object) == 0:
		case object.GetAPIVersion() == "" || object.GetKind() == "" || object.GetName() == "":
			return nil, errors.New("a document lacks apiVersion, kind or metadata.name")
		default:
			objects = append(objects, object)
		}
	}
}
