package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/credentials"
	"github.com/seatrial/seatrial/operator/internal/machine"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/internal/watch"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

const (
	clusterFinalizer = "stackitcluster.infrastructure.cluster.x-k8s.io"
	machineFinalizer = "stackitmachine.infrastructure.cluster.x-k8s.io"
	machineKind      = "StackitMachine"
)

// SetupCluster adds the StackitCluster controller to a manager.
func SetupCluster(ctx context.Context, mgr ctrl.Manager, shared operator.Options, connector *project.Connector) error {
	guard, err := credentials.NewGuard(ctx, mgr, clusterFinalizer)
	if err != nil {
		return err
	}
	b, reconciler := phase.NewController(mgr, shared, phase.Kind[*infrav1.StackitCluster]{
		Name:      "StackitCluster",
		New:       func() *infrav1.StackitCluster { return &infrav1.StackitCluster{} },
		Finalizer: clusterFinalizer,
		Owner:     "Cluster",
		Summarize: func(cluster *infrav1.StackitCluster, ready metav1.Condition) {
			status := &cluster.Status
			status.Ready = ready.Status == metav1.ConditionTrue
			status.Initialization.Provisioned = status.Initialization.Provisioned || status.Ready
		},
		Plan: func(pass *phase.Pass[*infrav1.StackitCluster]) phase.Plan {
			return (&clusterPass{Pass: pass, connection: connection{connector: connector}, guard: guard}).plan()
		},
	})
	wake := newWakers(mgr.GetClient())
	watch.Cluster(b, wake.clusters)
	watch.ControlPlane(b, wake.clusters, machine.InControlPlane)
	watch.Content(b, &corev1.Secret{}, wake.clustersForSecret)
	watch.Content(b, &corev1.ConfigMap{}, wake.clustersForConfigMap)
	b.Watches(&infrav1.StackitMachine{}, handler.EnqueueRequestsFromMapFunc(wake.clusterForMachine), builder.WithPredicates(watch.Changed(asClusterSeesIt)))
	return b.Complete(reconciler)
}

// SetupMachine adds the StackitMachine controller to a manager.
func SetupMachine(mgr ctrl.Manager, shared operator.Options, connector *project.Connector) error {
	b, reconciler := phase.NewController(mgr, shared, phase.Kind[*infrav1.StackitMachine]{
		Name:      machineKind,
		New:       func() *infrav1.StackitMachine { return &infrav1.StackitMachine{} },
		Finalizer: machineFinalizer,
		Owner:     "Machine",
		Summarize: func(m *infrav1.StackitMachine, ready metav1.Condition) {
			m.Status.Ready = ready.Status == metav1.ConditionTrue
		},
		Plan: func(pass *phase.Pass[*infrav1.StackitMachine]) phase.Plan {
			return (&machinePass{Pass: pass, connection: connection{connector: connector}}).plan()
		},
	})
	wake := newWakers(mgr.GetClient())
	watch.Cluster(b, wake.machines)
	watch.Machine(b, machineKind)
	watch.Content(b, &corev1.Secret{}, wake.machinesForSecret)
	b.Watches(&infrav1.StackitCluster{}, wake.machines.SameCluster(), builder.WithPredicates(watch.Changed(asMachinesSeeIt)))
	b.Watches(&infrav1.StackitCluster{}, handler.EnqueueRequestsFromMapFunc(wake.machinesForPool), builder.WithPredicates(watch.Changed(poolOf)))
	return b.Complete(reconciler)
}

// SetupMachineTemplate adds the StackitMachineTemplate controller to a manager.
func SetupMachineTemplate(mgr ctrl.Manager, shared operator.Options, connector *project.Connector) error {
	b, reconciler := phase.NewController(mgr, shared, phase.Kind[*infrav1.StackitMachineTemplate]{
		Name:  "StackitMachineTemplate",
		New:   func() *infrav1.StackitMachineTemplate { return &infrav1.StackitMachineTemplate{} },
		Owner: "Cluster",
		Plan: func(pass *phase.Pass[*infrav1.StackitMachineTemplate]) phase.Plan {
			return (&templatePass{Pass: pass, connection: connection{connector: connector}}).plan()
		},
	})
	wake := newWakers(mgr.GetClient())
	watch.Cluster(b, wake.templates)
	watch.Content(b, &corev1.Secret{}, wake.templatesForSecret)
	b.Watches(&infrav1.StackitCluster{}, wake.templates.SameCluster(), builder.WithPredicates(watch.Changed(owner.ClusterName)))
	return b.Complete(reconciler)
}
