package steps

import (
	"encoding/json"
	"fmt"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/document"
)

// strict makes the API server refuse a field it does not know, where it would drop it.
const strict = client.FieldValidation(metav1.FieldValidationStrict)

// merged returns a fixture as a manifest, with the overrides merged in.
func (s *scene) merged(fixture client.Object, overrides document.Fields) (*unstructured.Unstructured, error) {
	kind, err := s.Client().GroupVersionKindFor(fixture)
	if err != nil {
		return nil, err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(fixture)
	if err != nil {
		return nil, err
	}
	o := &unstructured.Unstructured{Object: content}
	o.SetGroupVersionKind(kind)
	delete(o.Object, "status")
	if overrides == nil {
		return o, nil
	}
	if err := s.checkOverrides(kind, overrides); err != nil {
		return nil, err
	}
	original, err := json.Marshal(o)
	if err != nil {
		return nil, err
	}
	text, err := jsonpatch.MergePatch(original, []byte(document.Show(overrides)))
	if err != nil {
		return nil, err
	}
	return o, o.UnmarshalJSON(text)
}

// create makes a fixture, which must be new. A status in the overrides is written too.
func (s *scene) create(fixture client.Object, overrides document.Fields) (*unstructured.Unstructured, error) {
	o, err := s.merged(fixture, overrides)
	if err != nil {
		return nil, err
	}
	if err := s.Client().Create(s.ctx, o, strict); err != nil {
		return nil, fmt.Errorf("creating %s: %w", object.KeyOf(o), err)
	}
	if status, given := overrides["status"]; given {
		return o, s.patch(o, document.Fields{"status": status})
	}
	return o, nil
}

// put makes a Secret or a ConfigMap, or replaces the data of the one there is.
func (s *scene) put(fixture client.Object) error {
	o, err := s.merged(fixture, nil)
	if err != nil {
		return err
	}
	existing := s.Get(object.KeyOf(o))
	if existing == nil {
		return s.Client().Create(s.ctx, o, strict)
	}
	changed := existing.DeepCopy()
	changed.Object["data"] = o.Object["data"]
	return s.Client().Patch(s.ctx, changed, client.MergeFrom(existing))
}

func (s *scene) ensureNamespace(name string) error {
	if s.Get(object.Key{Kind: "Namespace", Name: name}) != nil {
		return nil
	}
	return s.Client().Create(s.ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
}

// unusedName returns PREFIX-N, with the lowest N from first that no such object ever had.
func (s *scene) unusedName(like object.Key, prefix string, first int) string {
	for n := first; ; n++ {
		if like.Name = fmt.Sprintf("%s-%d", prefix, n); s.Last(like) == nil {
			return like.Name
		}
	}
}
