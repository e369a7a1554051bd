package upstream

import (
	"context"
	"fmt"
	"reflect"
	"sync"

	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type reconciler interface {
	SetupWithManager(context.Context, manager.Manager, controller.Options) error
}

// setupWithApplyCache sets up a reconciler whose set-up ends by taking the named recorder and making a cache
// of its applies. That cache starts a goroutine that nothing can end, and every scenario would leave one behind.
// So the set-up is cut short at the recorder, and both fields are set here. A test pins this against Cluster API.
func setupWithApplyCache(ctx context.Context, mgr manager.Manager, r reconciler, recorder string) (err error) {
	defer func() {
		switch cause := recover(); cause.(type) {
		case nil:
		case cutShort:
			setField(r, "recorder", mgr.GetEventRecorderFor(recorder)) //nolint:staticcheck // Cluster API takes this kind.
			setField(r, "ssaCache", &applyCache{})
		default:
			panic(cause)
		}
	}()
	if err := r.SetupWithManager(ctx, untilRecorder{mgr, recorder}, controller.Options{}); err != nil {
		return err
	}
	return fmt.Errorf("%T took no recorder named %s", r, recorder)
}

type cutShort struct{}

type untilRecorder struct {
	manager.Manager
	name string
}

func (m untilRecorder) GetEventRecorderFor(name string) record.EventRecorder {
	if name == m.name {
		panic(cutShort{})
	}
	return m.Manager.GetEventRecorderFor(name) //nolint:staticcheck // Cluster API takes this kind.
}

func setField[T any](r reconciler, name string, value T) {
	field := reflect.ValueOf(r).Elem().FieldByName(name)
	reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Set(reflect.ValueOf(value))
}

// applyCache remembers the applies that changed nothing. Cluster API's own forgets them by the wall clock.
type applyCache struct{ keys sync.Map }

func (c *applyCache) Add(key string) { c.keys.Store(key, true) }

func (c *applyCache) Has(key, _ string) bool {
	_, known := c.keys.Load(key)
	return known
}
