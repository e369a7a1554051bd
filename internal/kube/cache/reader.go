package cache

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/selection"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/seatrial/seatrial/harness/object"
)

// Get copies one object into out.
func (c *Cache) Get(_ context.Context, key client.ObjectKey, out client.Object, _ ...client.GetOption) error {
	i, err := c.informerOf(out)
	if err != nil {
		return err
	}
	if err := c.injectedError(i.kind.GroupKind()); err != nil {
		return err
	}
	if !i.namespaced {
		key.Namespace = ""
	}
	stored := c.Store.Get(object.NewKey(i.kind.GroupKind(), key.Namespace, key.Name))
	if stored == nil {
		// A real cache also puts the kind where the resource belongs.
		return apierrors.NewNotFound(schema.GroupResource{Group: i.kind.Group, Resource: i.kind.Kind}, key.Name)
	}
	converted, err := i.convert(stored)
	if err != nil {
		return err
	}
	reflect.ValueOf(out).Elem().Set(reflect.ValueOf(converted.DeepCopyObject()).Elem())
	return nil
}

// List copies the matching objects into out, by namespace and name.
func (c *Cache) List(_ context.Context, out client.ObjectList, opts ...client.ListOption) error {
	i, err := c.informerOfList(out)
	if err != nil {
		return err
	}
	if err := c.injectedError(i.kind.GroupKind()); err != nil {
		return err
	}
	options := (&client.ListOptions{}).ApplyOptions(opts)
	if options.Continue != "" {
		return errors.New("a cache cannot continue a list")
	}
	hasFields, err := i.fieldFilter(options.FieldSelector)
	if err != nil {
		return err
	}
	var items []runtime.Object
	for _, stored := range c.Store.List(i.kind.GroupKind()) {
		if options.Limit > 0 && int64(len(items)) == options.Limit {
			break
		}
		if options.Namespace != "" && stored.GetNamespace() != options.Namespace {
			continue
		}
		o, err := i.convert(stored)
		if err != nil {
			return err
		}
		hasLabels := options.LabelSelector == nil || options.LabelSelector.Matches(labels.Set(o.GetLabels()))
		if hasLabels && hasFields(o) {
			items = append(items, o.DeepCopyObject())
		}
	}
	return meta.SetList(out, items)
}

func (c *Cache) injectedError(kind schema.GroupKind) error {
	if c.Refuse == nil {
		return nil
	}
	return c.Refuse(kind)
}

func (c *Cache) informerOfList(list client.ObjectList) (*informer, error) {
	kind, err := apiutil.GVKForObject(list, c.Scheme)
	if err != nil {
		return nil, err
	}
	kind.Kind = strings.TrimSuffix(kind.Kind, "List")
	switch list.(type) {
	case *unstructured.UnstructuredList:
		return c.informerFor(kind, &unstructured.Unstructured{})
	case *metav1.PartialObjectMetadataList:
		return c.informerFor(kind, &metav1.PartialObjectMetadata{})
	}
	example, err := c.Scheme.New(kind)
	if err != nil {
		return nil, err
	}
	return c.informerFor(kind, example)
}

// fieldFilter refuses what a real cache refuses, so that a forgotten index fails here too.
func (i *informer) fieldFilter(selector fields.Selector) (func(client.Object) bool, error) {
	var wanted fields.Requirements
	if selector != nil {
		wanted = selector.Requirements()
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	extractors := make([]client.IndexerFunc, len(wanted))
	for n, requirement := range wanted {
		if requirement.Operator != selection.Equals && requirement.Operator != selection.DoubleEquals {
			return nil, errors.New("a cache selects fields only by equality")
		}
		extractors[n] = i.indexes[requirement.Field]
		if extractors[n] == nil {
			return nil, fmt.Errorf("the cache of %s has no index on %s", i.kind.Kind, requirement.Field)
		}
	}
	return func(o client.Object) bool {
		for n, extract := range extractors {
			if !slices.Contains(extract(o), wanted[n].Value) {
				return false
			}
		}
		return true
	}, nil
}
