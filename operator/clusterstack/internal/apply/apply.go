package apply

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// digestAnnotation shows that a field has left the wanted object, which comparing the remaining ones cannot.
const digestAnnotation = "clusterstack.x-k8s.io/applied"

// Result is what Ensure did.
type Result int

// The results.
const (
	Unchanged Result = iota
	Created
	Updated
)

// Applier applies objects as one field manager, by force.
type Applier struct {
	Live    client.Reader
	Writer  client.Writer
	Manager string
}

// Ensure makes the fields of wanted hold, and leaves all others, such as defaults, alone.
func (a Applier) Ensure(ctx context.Context, wanted *unstructured.Unstructured) (Result, error) {
	wanted = wanted.DeepCopy()
	delete(wanted.Object, "status")
	for _, field := range []string{"uid", "resourceVersion", "selfLink", "generation", "creationTimestamp", "managedFields"} {
		unstructured.RemoveNestedField(wanted.Object, "metadata", field)
	}
	// An owner's UID would make the digest differ between clusters that hold the same.
	content := wanted.DeepCopy()
	content.SetOwnerReferences(nil)
	text, err := json.Marshal(content)
	if err != nil {
		return Unchanged, err
	}
	digest := sha256.Sum256(text)
	wanted.SetAnnotations(labels.Merge(wanted.GetAnnotations(), labels.Set{digestAnnotation: fmt.Sprintf("%x", digest[:8])}))

	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(wanted.GroupVersionKind())
	result := Updated
	switch err := a.Live.Get(ctx, client.ObjectKeyFromObject(wanted), live); {
	case client.IgnoreNotFound(err) != nil:
		return Unchanged, err
	case err != nil:
		result = Created
	case holds(wanted.Object, live.Object):
		return Unchanged, nil
	}
	if err := a.Writer.Apply(ctx, client.ApplyConfigurationFromUnstructured(wanted), client.FieldOwner(a.Manager), client.ForceOwnership); err != nil {
		return Unchanged, err
	}
	// The server may spell a value its own way, so that only it can tell that nothing changed.
	if wanted.GetResourceVersion() == live.GetResourceVersion() {
		return Unchanged, nil
	}
	return result, nil
}

// holds reports whether live has every field of wanted. A list that has grown does
// not count, since only the server knows whether applying would replace it or merge.
func holds(wanted, live any) bool {
	switch wanted := wanted.(type) {
	case map[string]any:
		fields, _ := live.(map[string]any)
		for name, value := range wanted {
			if !holds(value, fields[name]) {
				return false
			}
		}
		return true
	case []any:
		items, _ := live.([]any)
		return slices.EqualFunc(wanted, items, holds)
	}
	// The server drops nulls, and some kinds drop empty strings.
	return wanted == nil || wanted == live || wanted == "" && live == nil
}
