package phase

import (
	"context"
	"fmt"
	"time"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// Pass is one reconcile of one object.
type Pass[T Object] struct {
	// Object is fresh from the API server. Changes to it are saved when the pass ends.
	Object T
	// Cluster is nil if the object has none, which with Kind.Owner happens only during deletion.
	Cluster *clusterv1.Cluster
	// Machine is the owner if Kind.Owner is "Machine". It can be nil during deletion.
	Machine *clusterv1.Machine
	// Client reads from the cache, and Live from the API server.
	Client client.Client
	Live   client.Reader

	reconciler *Reconciler[T]
	stored     snapshot
	reports    []report
	last       handover
	bookmark   *cloud.Bookmark
}

// Now is the time by the operator's clock.
func (p *Pass[T]) Now() time.Time { return p.reconciler.shared.Clock.Now() }

// Jitter returns a number in [0, 1).
func (p *Pass[T]) Jitter() float64 { return p.reconciler.shared.Jitter() }

// ReadAt is how old the pass's view of the cloud may be. It is well before Now if the pass resumes one that met a rate limit.
func (p *Pass[T]) ReadAt() time.Time { return p.bookmark.ReadAt() }

// Retrying reports whether the object is failing, and this process saw its last pass end with the metadata stored.
func (p *Pass[T]) Retrying() bool { return p.last.stored }

func (p *Pass[T]) handOver() handover {
	h := handover{stored: p.mainIsStored()}
	if p.bookmark.Throttled() {
		h.bookmark = p.bookmark
	}
	return h
}

// Event records an Event of type Normal or Warning. Failures and turning ready already get one.
func (p *Pass[T]) Event(eventType, reason, format string, args ...any) {
	p.reconciler.events.Eventf(p.Object, nil, eventType, reason, "Reconcile", "%.900s", fmt.Sprintf(format, args...))
}

// AddFinalizer is the phase that stores the kind's finalizer.
func (p *Pass[T]) AddFinalizer(ctx context.Context) Outcome {
	if !controllerutil.AddFinalizer(p.Object, p.reconciler.kind.Finalizer) {
		return Next()
	}
	return Check(FinalizerError, p.Save(ctx))
}
