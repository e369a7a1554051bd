package world

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"
	ctrlmanager "sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/internal/clusterapi/upstream"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/manager"
	"github.com/seatrial/seatrial/internal/trace"
)

// operatorVerbosity is the highest log level kept of the operator. Above it,
// controller-runtime narrates every reconcile.
const operatorVerbosity = 4

// crew is a set of controllers with a manager of their own. It starts once an
// object of one of its kinds exists, so a scenario pays only for what it uses.
type crew struct {
	name  string
	actor trace.Actor
	kinds []schema.GroupKind
	// needed can keep it from starting even then. Unset means that it starts.
	needed func(*store.Store) bool
	// remote names the second API server that it works with, if any.
	remote string
	setup  func(ctx context.Context, mgr ctrlmanager.Manager, remote cluster.Cluster) error
	around func(reconcile.Reconciler) reconcile.Reconciler

	// running holds its manager, then one with no controllers for the remote.
	running []*manager.Manager
}

func (w *World) hire(seed uint64) {
	for _, controller := range upstream.Controllers(w.kubelet.Clusters, w.clock.Now, seed) {
		w.crews = append(w.crews, &crew{
			name: "cluster-api", actor: trace.ClusterAPI, kinds: []schema.GroupKind{controller.Kind}, needed: controller.Needed, around: w.around(controller),
			setup: func(ctx context.Context, mgr ctrlmanager.Manager, _ cluster.Cluster) error {
				return controller.Setup(ctx, mgr)
			},
		})
	}
	for _, family := range w.host.blueprint.families {
		member := family.Join(w.cloud)
		if w.members[family.Name] = member; family.Outside != nil {
			continue
		}
		c := &crew{name: family.Name, actor: trace.Operator, kinds: family.kinds}
		c.setup = func(ctx context.Context, mgr ctrlmanager.Manager, remote cluster.Cluster) error {
			return member.Setup(ctx, mgr, Environment{
				Clock: w.clock, Jitter: w.nextJitter, Transport: w.cloudTransport(), WatchFilter: w.operator.watchFilter, Remote: remote,
			})
		}
		if family.Remote != nil {
			c.remote = family.Remote.Name
		}
		w.crews = append(w.crews, c)
	}
}

func (w *World) nextJitter() float64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.jitter.Float64()
}

// muster starts a crew if it is needed by now, and shows it what has changed.
func (w *World) muster(c *crew) error {
	if c.running == nil {
		if c.actor == trace.Operator && w.operator.stopped || !slices.ContainsFunc(c.kinds, w.store.Has) || c.needed != nil && !c.needed(w.store) {
			return nil
		}
		if err := w.launch(c); err != nil {
			return fmt.Errorf("starting the %s controllers: %w", c.name, err)
		}
	}
	for _, m := range c.running {
		if err := m.Deliver(); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) launch(c *crew) error {
	home, err := w.newManager(c)
	if err != nil {
		return err
	}
	var remote cluster.Cluster
	if c.remote != "" {
		api, err := w.Site(c.remote)
		if err != nil {
			return err
		}
		if remote, err = api.newManager(c); err != nil {
			return err
		}
	}
	return home.Launch(func(ctx context.Context, mgr ctrlmanager.Manager) error { return c.setup(ctx, mgr, remote) })
}

// newManager gives a crew a manager on this API server.
func (a *API) newManager(c *crew) (*manager.Manager, error) {
	w, user := a.world, a.server.Admin
	options := manager.Options{
		Name: c.name, Actor: c.actor, Around: c.around,
		Scheme: w.host.blueprint.scheme, Mapper: a.server.Kinds, Clock: w.clock, Scheduler: w.scheduler,
		Record: func(e *trace.Entry) {
			if !w.silenced(c.actor) {
				a.record(e)
			}
		},
	}
	if c.actor == trace.Operator {
		user = a.server.Users[userOf(c.name)]
		options.Store, options.Refuse, options.Verbosity = a.view.store, a.refuseCached, operatorVerbosity
		options.Config = user.Config(a.transport(c.actor, user))
	} else {
		options.Store, options.Client = a.store, client.Options{Cache: &client.CacheOptions{Unstructured: true}}
		options.Config = user.Config(upstream.Transport(a.transport(c.actor, user)))
	}
	options.Require = func(verb string, resource schema.GroupResource) {
		if verb == "watch" && c.actor == trace.Operator {
			a.noteWatch(resource)
		}
		if allowed, err := a.server.May(w.ctx, user, apiserver.Permission{Verb: verb, Resource: resource}); err != nil {
			_ = w.breakDown(err)
		} else if !allowed {
			w.failRBAC(fmt.Sprintf("it cannot %s %s", verb, resource))
		}
	}
	m, err := manager.New(w.ctx, options)
	if err == nil {
		c.running = append(c.running, m)
	}
	return m, err
}

func (c *crew) stop() {
	for _, m := range c.running {
		m.Stop()
	}
	c.running = nil
}

func (w *World) failRBAC(refusal string) {
	w.fail(fmt.Errorf("the operator's RBAC role lacks a permission: %s", refusal))
}
