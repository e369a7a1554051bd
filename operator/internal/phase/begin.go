package phase

import (
	"context"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/owner"
)

// begin starts a pass, or returns nil if the object is not ours to touch.
// It reads past the cache: a copy from before our own last write would repeat a create.
func (r *Reconciler[T]) begin(ctx context.Context, key client.ObjectKey) (*Pass[T], error) {
	obj := r.kind.New()
	if err := r.live.Get(ctx, key, obj); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	if owner.ExternallyManaged(obj) || owner.FilteredOut(obj, r.shared.WatchFilter) {
		return nil, nil
	}
	stored, err := snapshotOf(obj)
	if err != nil {
		return nil, err
	}
	p := &Pass[T]{Object: obj, Client: r.client, Live: r.live, reconciler: r, stored: stored}
	if p.deleting() && !slices.ContainsFunc(obj.GetFinalizers(), r.kind.answersFor) {
		return nil, nil
	}
	if err := p.findOwners(ctx); err != nil {
		return nil, err
	}
	if !p.deleting() && !p.owned() {
		return nil, nil
	}
	return p, nil
}

func (p *Pass[T]) findOwners(ctx context.Context) (err error) {
	var reader client.Reader = p.Client
	if p.deleting() {
		// A move pauses the Cluster and then deletes its objects. Missing that pause would destroy the cluster.
		reader = p.Live
	}
	clusterName := owner.ClusterName(p.Object)
	if p.reconciler.kind.Owner == "Machine" {
		if p.Machine, err = owner.Machine(ctx, reader, p.Object); err != nil {
			return err
		}
		if p.Machine != nil {
			clusterName = p.Machine.Spec.ClusterName
		}
	}
	p.Cluster, err = owner.Cluster(ctx, reader, p.Object.GetNamespace(), clusterName)
	return err
}

func (p *Pass[T]) owned() bool {
	switch kind := p.reconciler.kind.Owner; kind {
	case "":
		return true
	case "Machine":
		return p.Machine != nil && p.Cluster != nil
	default:
		return owner.Name(p.Object, kind) != "" && p.Cluster != nil
	}
}

// paused also reports the answer in the Paused condition.
func (p *Pass[T]) paused() bool {
	cause := owner.PauseCause(p.Cluster, p.Object)
	if cause == "" {
		p.Report(Paused, Outcome{state: waiting, reason: "NotPaused"})
		return false
	}
	p.Report(Paused, Outcome{state: done, reason: Paused, message: cause})
	return true
}
