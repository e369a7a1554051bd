package upstream

import (
	"context"
	"fmt"
	"reflect"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// applyCacheField is the unexported field in which a reconciler keeps its cache of server-side applies.
const applyCacheField = "ssaCache"

type reconciler interface {
	SetupWithManager(context.Context, manager.Manager, controller.Options) error
}

// setupWithApplyCache sets up a reconciler, and then replaces its cache of applies. Cluster API's
// own expires by the wall clock, so a slow run would send applies that a fast one does not.
//
// The cache that is replaced has started a goroutine that nothing can end. It sleeps, and
// holds only that empty cache, so nothing of the scenario is kept alive by it.
func setupWithApplyCache(ctx context.Context, mgr manager.Manager, r reconciler) error {
	if err := r.SetupWithManager(ctx, mgr, controller.Options{}); err != nil {
		return err
	}
	return replaceApplyCache(r)
}

func replaceApplyCache(r reconciler) error {
	field, replacement := reflect.ValueOf(r).Elem().FieldByName(applyCacheField), reflect.ValueOf(&applyCache{})
	if !field.IsValid() || !replacement.Type().AssignableTo(field.Type()) {
		return fmt.Errorf("%T has no field %s that takes our cache: this version of Cluster API is not supported", r, applyCacheField)
	}
	// reflect sets an unexported field only through its address.
	reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Set(replacement)
	return nil
}

// applyCache remembers the applies that changed nothing, for as long as the scenario lasts.
type applyCache struct{ keys sync.Map }

func (c *applyCache) Add(key string) { c.keys.Store(key, true) }

func (c *applyCache) Has(key, _ string) bool {
	_, known := c.keys.Load(key)
	return known
}
