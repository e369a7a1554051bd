package shootstatus

import (
	"testing"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	extensionsv1 "github.com/gardener/gardener/pkg/apis/extensions/v1alpha1"
	"sigs.k8s.io/controller-runtime/pkg/event"
)

func reporting(hashes map[string]string) *extensionsv1.Worker {
	return &extensionsv1.Worker{Status: extensionsv1.WorkerStatus{InPlaceUpdates: &extensionsv1.InPlaceUpdatesWorkerStatus{WorkerPoolToHashMap: hashes}}}
}

func inState(state gardenv1.LastOperationState) *extensionsv1.Worker {
	worker := &extensionsv1.Worker{}
	worker.Status.LastOperation = &gardenv1.LastOperation{State: state}
	return worker
}

func TestWorkerPredicate(t *testing.T) {
	var (
		passes              = hashesChanged()
		fresh               = &extensionsv1.Worker{}
		working, reconciled = inState(gardenv1.LastOperationStateProcessing), inState(gardenv1.LastOperationStateSucceeded)
		one                 = reporting(map[string]string{"a": "1"})
	)
	update := func(before, after *extensionsv1.Worker) bool {
		return passes.Update(event.UpdateEvent{ObjectOld: before, ObjectNew: after})
	}
	for _, tc := range []struct {
		name      string
		got, want bool
	}{
		{"listed with hashes", passes.Create(event.CreateEvent{Object: one}), true},
		{"listed, reconciled, without hashes", passes.Create(event.CreateEvent{Object: reconciled}), true},
		{"created", passes.Create(event.CreateEvent{Object: fresh}), false},
		{"first hashes", update(fresh, one), true},
		{"first report, without hashes", update(working, reconciled), true},
		{"another value", update(one, reporting(map[string]string{"a": "2"})), true},
		{"another key", update(one, reporting(map[string]string{"b": "1"})), true},
		{"hashes gone", update(one, reconciled), true},
		{"resync", update(one, one.DeepCopy()), false},
		{"work begun", update(fresh, working), false},
		{"absent to nil", update(reconciled, reporting(nil)), false},
		{"nil to empty", update(reporting(nil), reporting(map[string]string{})), false},
		{"deleted", passes.Delete(event.DeleteEvent{Object: one}), false},
		{"generic", passes.Generic(event.GenericEvent{Object: one}), false},
	} {
		if tc.got != tc.want {
			t.Errorf("%s: got %v", tc.name, tc.got)
		}
	}
}
