package ours

import (
	"context"
	"fmt"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/internal/script/document"
)

// Fixture is an object of a kind that may have no Go type.
type Fixture struct {
	APIVersion, Kind, Namespace, Name string
	// Content is the rest of the object, status included.
	Content document.Fields
	// Patch is a JSON merge patch from the scenario. Unset means none.
	Patch []byte
}

// Create stores each fixture with its status, and first its namespace if need be.
func Create(ctx context.Context, c client.Client, fixtures ...Fixture) error {
	for _, f := range fixtures {
		if err := f.create(ctx, c); err != nil {
			return fmt.Errorf("creating the %s %q: %w", f.Kind, f.Name, err)
		}
	}
	return nil
}

func (f Fixture) create(ctx context.Context, c client.Client) error {
	o := &unstructured.Unstructured{Object: f.Content}
	o.SetAPIVersion(f.APIVersion)
	o.SetKind(f.Kind)
	o.SetNamespace(f.Namespace)
	o.SetName(f.Name)
	text, err := o.MarshalJSON()
	if err == nil && f.Patch != nil {
		text, err = jsonpatch.MergePatch(text, f.Patch)
	}
	if err != nil {
		return err
	}
	if err := o.UnmarshalJSON(text); err != nil {
		return err
	}
	if err := ensureNamespace(ctx, c, o.GetNamespace()); err != nil {
		return err
	}
	status := o.Object["status"]
	if err := c.Create(ctx, o, strict); err != nil || status == nil {
		return err
	}
	o.Object["status"] = status
	return c.Status().Update(ctx, o, strict)
}

func ensureNamespace(ctx context.Context, c client.Client, name string) error {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
	if name == "" || c.Get(ctx, client.ObjectKeyFromObject(namespace), namespace) == nil {
		return nil
	}
	return c.Create(ctx, namespace)
}

// strict makes the API server refuse a field that it does not know, where it would drop it.
const strict = client.FieldValidation(metav1.FieldValidationStrict)
