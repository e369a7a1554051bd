package world

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlmanager "sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/harness/internal/apiserver"
	"github.com/seatrial/seatrial/harness/internal/capi"
	"github.com/seatrial/seatrial/harness/internal/manager"
	"github.com/seatrial/seatrial/harness/trace"
)

// operatorVerbosity is the highest log level kept of the operator. Above it,
// controller-runtime narrates every reconcile.
const operatorVerbosity = 4

// crew is a set of controllers with a manager of their own. It starts once an
// object of one of its kinds exists, so a scenario pays only for what it uses.
type crew struct {
	name   string
	actor  trace.Actor
	user   *apiserver.User
	kinds  []schema.GroupKind
	setup  func(context.Context, ctrlmanager.Manager) error
	around func(reconcile.Reconciler) reconcile.Reconciler

	running *manager.Manager
}

func (w *World) hire(seed uint64) {
	for _, controller := range capi.Controllers(w.kubelet.Clusters, w.clock.Now, seed) {
		w.crews = append(w.crews, &crew{
			name: "cluster-api", actor: trace.ClusterAPI, user: w.host.api.Admin,
			kinds: []schema.GroupKind{controller.Kind}, setup: controller.Setup, around: controller.Around,
		})
	}
	for _, family := range w.host.blueprint.families {
		member := family.Join(w.cloud)
		w.members[family.Name] = member
		w.crews = append(w.crews, &crew{
			name: family.Name, actor: trace.Operator, user: w.host.users[family.Name], kinds: family.kinds,
			setup: func(ctx context.Context, mgr ctrlmanager.Manager) error {
				return member.Setup(ctx, mgr, Environment{
					Clock: w.clock, Jitter: w.jitter.Float64, Transport: w.cloudTransport(), WatchFilter: w.operator.watchFilter,
				})
			},
		})
	}
}

// muster starts a crew if it is needed by now, and shows it what has changed.
func (w *World) muster(c *crew) error {
	if c.running == nil {
		if c.actor == trace.Operator && w.operator.stopped || !slices.ContainsFunc(c.kinds, w.store.Has) {
			return nil
		}
		if err := w.launch(c); err != nil {
			return fmt.Errorf("starting the %s controllers: %w", c.name, err)
		}
	}
	return c.running.Deliver()
}

func (w *World) launch(c *crew) (err error) {
	api := w.host.api
	options := manager.Options{
		Name: c.name, Actor: c.actor, Around: c.around,
		Config: c.user.Config(w.apiTransport(c.actor, c.user)), Scheme: w.host.blueprint.scheme, Mapper: api.Kinds,
		Store: w.store, Clock: w.clock, Scheduler: w.scheduler,
		Record: func(e *trace.Entry) {
			if !w.silenced(c.actor) {
				w.Record(e)
			}
		},
		Require: func(verb string, resource schema.GroupResource) {
			if allowed, err := api.May(w.ctx, c.user, apiserver.Permission{Verb: verb, Resource: resource}); err != nil {
				_ = w.breakDown(err)
			} else if !allowed {
				w.failRBAC(fmt.Sprintf("it cannot %s %s", verb, resource))
			}
		},
	}
	if c.actor == trace.Operator {
		options.Verbosity = operatorVerbosity
	} else {
		options.Client = client.Options{Cache: &client.CacheOptions{Unstructured: true}}
	}
	if c.running, err = manager.New(w.ctx, options); err != nil {
		return err
	}
	return c.running.Launch(c.setup)
}

func (c *crew) stop() {
	if c.running != nil {
		c.running.Stop()
		c.running = nil
	}
}

func (w *World) failRBAC(refusal string) {
	w.fail(fmt.Errorf("the operator's RBAC role lacks a permission: %s", refusal))
}
