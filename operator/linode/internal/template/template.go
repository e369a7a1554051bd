package template

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/machine"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/internal/watch"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
	"github.com/seatrial/seatrial/operator/linode/internal/linodeapi"
)

// Setup adds the LinodeMachineTemplate controller.
func Setup(env kind.Environment) error {
	b, reconciler := phase.NewController(env.Manager, env.Shared, phase.Kind[*v1alpha2.LinodeMachineTemplate]{
		Name:  "LinodeMachineTemplate",
		New:   func() *v1alpha2.LinodeMachineTemplate { return &v1alpha2.LinodeMachineTemplate{} },
		Owner: "Cluster",
		Plan: func(base *phase.Pass[*v1alpha2.LinodeMachineTemplate]) phase.Plan {
			return (&pass{Pass: base, env: env, spec: &base.Object.Spec.Template.Spec}).plan()
		},
	})
	templates := watch.Targets[*v1alpha2.LinodeMachineTemplate]{
		Reader: env.Manager.GetClient(), NewList: func() client.ObjectList { return &v1alpha2.LinodeMachineTemplateList{} },
	}
	watch.Cluster(b, templates)
	kind.WatchLinodeCluster(b, templates)
	// The Secret may be the LinodeCluster's, so any that changes wakes the templates that lack credentials.
	watch.Content(b, &corev1.Secret{}, func(ctx context.Context, _ client.ObjectKey) []ctrl.Request {
		return templates.Requests(ctx, func(t *v1alpha2.LinodeMachineTemplate) bool {
			return meta.IsStatusConditionFalse(t.Status.Conditions, phase.CredentialsReady)
		})
	})
	return b.Complete(reconciler)
}

type pass struct {
	*phase.Pass[*v1alpha2.LinodeMachineTemplate]
	env  kind.Environment
	spec *v1alpha2.LinodeMachineSpec

	// What earlier phases have found.
	cluster *v1alpha2.LinodeCluster
	api     *linodeapi.Client
}

func (p *pass) plan() phase.Plan {
	if machine.CapacityIsCurrent(p.Object, p.Object.Status.Capacity) {
		return phase.Plan{}
	}
	// The type can be edited, and another type's figures would mislead the autoscaler.
	p.Object.Status.Capacity = nil
	return phase.Plan{Reconcile: []phase.Phase{
		{Run: p.findCluster},
		{Run: p.connect, Condition: phase.CredentialsReady},
		{Run: p.readCapacity},
	}}
}

func (p *pass) findCluster(ctx context.Context) phase.Outcome {
	var err error
	p.cluster, err = owner.Find[v1alpha2.LinodeCluster](ctx, p.Client, p.Cluster.Namespace, p.Cluster.Spec.InfrastructureRef.Name)
	if err == nil && p.cluster == nil {
		return phase.Wait(0, v1alpha2.ReasonWaitingForCluster, "the Cluster %s has no LinodeCluster", p.Cluster.Name)
	}
	return phase.Check(v1alpha2.ReasonWaitingForCluster, err)
}

// connect uses the credentials that a machine made from the template would.
func (p *pass) connect(ctx context.Context) (outcome phase.Outcome) {
	p.api, _, outcome = p.env.Connect(ctx, p.Object, cmp.Or(p.spec.CredentialsRef, p.cluster.Spec.CredentialsRef))
	return outcome
}

func (p *pass) readCapacity(ctx context.Context) phase.Outcome {
	plan, err := p.api.Type(ctx, p.spec.Type)
	switch {
	case err != nil:
		return phase.Fail(v1alpha2.ReasonUpdateError, err)
	case plan == nil:
		return phase.Stuck(v1alpha2.ReasonNotFound, "there is no type %q", p.spec.Type)
	}
	p.Object.Status.Capacity = machine.Size{CPUs: int64(plan.VCPUs), MemoryMiB: int64(plan.Memory), GPUs: int64(plan.GPUs)}.Capacity()
	return phase.Next()
}
