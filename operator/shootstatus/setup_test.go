package shootstatus

import (
	"reflect"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/operator"
)

// catcher keeps the controller that is added to it. Nothing is started, so nothing connects.
type catcher struct {
	manager.Manager
	controller reflect.Value
}

func (c *catcher) Add(r manager.Runnable) error {
	c.controller = reflect.ValueOf(r).Elem()
	return nil
}

func newCatcher(t *testing.T) *catcher {
	scheme := runtime.NewScheme()
	if err := AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	mgr, err := manager.New(&rest.Config{Host: "unused.invalid"}, manager.Options{Scheme: scheme})
	if err != nil {
		t.Fatal(err)
	}
	return &catcher{Manager: mgr}
}

func TestConcurrencyAndTimeout(t *testing.T) {
	for given, want := range map[int]int64{0: 5, 2: 2} {
		mgr := newCatcher(t)
		if err := Setup(t.Context(), mgr, operator.Options{}, Options{Garden: mgr, SeedName: "seed", ConcurrentSyncs: given}); err != nil {
			t.Fatal(err)
		}
		workers := mgr.controller.FieldByName("MaxConcurrentReconciles").Int()
		timeout := time.Duration(mgr.controller.FieldByName("ReconciliationTimeout").Int())
		if workers != want || timeout != 3*time.Minute {
			t.Errorf("ConcurrentSyncs %d: got %d workers and a timeout of %s", given, workers, timeout)
		}
	}
}

func TestSetupNeedsAGardenAndASeedName(t *testing.T) {
	mgr := newCatcher(t)
	for _, opts := range []Options{{Garden: mgr}, {SeedName: "seed"}} {
		if Setup(t.Context(), mgr, operator.Options{}, opts) == nil {
			t.Errorf("accepted a garden: %v, with the seed name %q", opts.Garden != nil, opts.SeedName)
		}
	}
}
