package capture

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/seatrial/seatrial/harness/object"
)

// These are skipped even where a world has their CRDs. Their specs hold join tokens, files and
// variables in which no rule can tell the secrets, and only their results matter to a provider.
var (
	skippedGroups = []string{"bootstrap.cluster.x-k8s.io", "controlplane.cluster.x-k8s.io", "addons.cluster.x-k8s.io"}
	skippedKinds  = []schema.GroupKind{object.CoreKind("ClusterClass"), object.CoreKind("MachinePool")}
)

// choose keeps the objects that a world can hold. Of two with one name it keeps the later.
func (c *Capturer) choose(items []item) (*dump, error) {
	d, schemas := newDump(), map[schema.GroupVersionKind]*structural.Structural{}
	for _, it := range items {
		if err := upgrade(it); err != nil {
			return nil, err
		}
		kind := it.GroupVersionKind()
		if _, known := schemas[kind]; !known {
			schemas[kind] = c.schemaOf(kind)
		}
		switch {
		case kind == schema.GroupVersionKind{Version: "v1", Kind: "Namespace"}:
			if it.GetDeletionTimestamp() != nil {
				d.namespacesDeleting.Insert(it.GetName())
			}
			continue
		case holdsData(it.Unstructured) && it.GetNamespace() == metav1.NamespaceSystem:
			d.note("Skipped, as the API server keeps its own there", metav1.NamespaceSystem+"/"+it.GetName())
			continue
		case !holdsData(it.Unstructured) && schemas[kind] == nil:
			d.note(fmt.Sprintf("Skipped the unknown kind %s (%s)", it.GetKind(), it.GetAPIVersion()), it.GetName())
			continue
		}
		if crd := c.crds[kind.GroupKind()]; crd == nil || crd.Spec.Scope == apiextensionsv1.NamespaceScoped {
			it.SetNamespace(cmp.Or(it.GetNamespace(), metav1.NamespaceDefault))
		}
		if !isName(it.GetName()) || it.GetNamespace() != "" && !isName(it.GetNamespace()) {
			return nil, it.mistake("%s has a name or a namespace that Kubernetes does not allow", object.KeyOf(it.Unstructured))
		}
		if it.moved() {
			d.undoMovePause(it.Unstructured)
		}
		if schemas[kind] != nil {
			d.prune(it.Unstructured, schemas[kind])
		}
		if key := object.KeyOf(it.Unstructured); d.objects[key] != nil {
			d.note("Took the last of several copies", key.String())
		}
		d.objects[object.KeyOf(it.Unstructured)] = it.Unstructured
	}
	return d, nil
}

func isName(text string) bool { return len(validation.IsDNS1123Subdomain(text)) == 0 }

// schemaOf returns nil for a kind that is not to be restored.
func (c *Capturer) schemaOf(kind schema.GroupVersionKind) *structural.Structural {
	crd := c.crds[kind.GroupKind()]
	if crd == nil || slices.Contains(skippedGroups, kind.Group) || slices.Contains(skippedKinds, kind.GroupKind()) {
		return nil
	}
	for _, version := range crd.Spec.Versions {
		var properties apiextensions.JSONSchemaProps
		if version.Name == kind.Version && version.Served &&
			apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &properties, nil) == nil {
			root, _ := structural.NewStructural(&properties) // The API server takes no other kind of schema.
			return root
		}
	}
	return nil
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// prune drops the fields that another release of the operator has, for which the API server would refuse the object.
func (d *dump) prune(o *unstructured.Unstructured, root *structural.Structural) {
	for _, path := range pruning.PruneWithOptions(o.Object, root, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}) {
		if strings.HasPrefix(path, "spec.") || strings.HasPrefix(path, "status.") {
			d.note("Dropped fields that the CRD of "+o.GetKind()+" lacks", listIndex.ReplaceAllString(path, "[]"))
		}
	}
}

// undoMovePause takes back the pause under which clusterctl move saves a cluster. It refuses one that is paused already.
func (d *dump) undoMovePause(o *unstructured.Unstructured) {
	if isCore(o) && o.GetKind() == "Cluster" && object.Flag(o, "spec", "paused") {
		unstructured.RemoveNestedField(o.Object, "spec", "paused")
		d.note("Unpaused, as the pause was clusterctl move's own", object.KeyOf(o).String())
	}
	if conditions, ok := at(o.Object, "status")["conditions"].([]any); ok {
		at(o.Object, "status")["conditions"] = slices.DeleteFunc(conditions, func(condition any) bool {
			fields, _ := condition.(Fields)
			return fields["type"] == "Paused"
		})
	}
}
