package capi

import (
	"context"
	"math/rand/v2"
	"sync"

	utilrand "k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// nameGenerator guards apimachinery's generator, which all workers share.
var nameGenerator sync.Mutex

// seededNames makes the names that a reconciler generates follow from the seed.
// They matter: among equals, a MachineSet deletes by name.
func seededNames(seeds *rand.Rand) func(reconcile.Reconciler) reconcile.Reconciler {
	return func(next reconcile.Reconciler) reconcile.Reconciler {
		return reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
			nameGenerator.Lock()
			defer nameGenerator.Unlock()
			utilrand.Seed(seeds.Int64())
			return next.Reconcile(ctx, request)
		})
	}
}
