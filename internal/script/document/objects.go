package document

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// Objects takes documents for whole Kubernetes objects, or Lists of them.
func Objects(documents []Fields) (objects []*unstructured.Unstructured, err error) {
	for _, fields := range documents {
		o := &unstructured.Unstructured{Object: fields}
		if !o.IsList() {
			objects = append(objects, o)
			continue
		}
		err := o.EachListItem(func(item runtime.Object) error {
			objects = append(objects, item.(*unstructured.Unstructured))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	for n, o := range objects {
		if o.GetAPIVersion() == "" || o.GetKind() == "" || o.GetName() == "" {
			return nil, fmt.Errorf("object %d needs an apiVersion, a kind and a metadata.name", n+1)
		}
	}
	if len(objects) == 0 {
		return nil, errors.New("the list has no items")
	}
	return objects, nil
}
