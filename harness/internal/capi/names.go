package capi

import (
	"context"
	"hash/crc32"
	"math/rand/v2"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilrand "k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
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
			seed := seeds.Int64()
			utilrand.Seed(seed)
			return next.Reconcile(context.WithValue(ctx, seedKey{}, seed), request)
		})
	}
}

// seedKey finds the seed in the context of such a reconcile.
type seedKey struct{}

// namesByObject is the topology controller's client. That controller tries a change to each
// template, in a map's order, and then names its successor. So each try seeds the generator anew.
type namesByObject struct{ client.Client }

func (c namesByObject) Apply(ctx context.Context, o runtime.ApplyConfiguration, opts ...client.ApplyOption) error {
	err := c.Client.Apply(ctx, o, opts...)
	if named, ok := o.(metav1.Object); ok {
		utilrand.Seed(ctx.Value(seedKey{}).(int64) + int64(crc32.ChecksumIEEE([]byte(named.GetName()))))
	}
	return err
}
