package examples

import (
	"context"
	"errors"
	"net/http"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial"
	"github.com/seatrial/seatrial/examples/api/v1alpha1"
	"github.com/seatrial/seatrial/examples/controller"
	"github.com/seatrial/seatrial/examples/fake"
	"github.com/seatrial/seatrial/examples/puddle"
)

var operator = seatrial.Operator{
	AddToScheme: v1alpha1.AddToScheme,
	Setup: func(_ context.Context, mgr ctrl.Manager, env seatrial.Environment) error {
		base := controller.Base{Client: mgr.GetClient(), Cloud: puddle.Client{URL: env.CloudURL, HTTP: &http.Client{Transport: env.Transport}}}
		return errors.Join(
			(&controller.ClusterReconciler{Base: base}).SetupWithManager(mgr),
			(&controller.MachineReconciler{Base: base}).SetupWithManager(mgr))
	},
	Cloud:   fake.Cloud,
	Cluster: func(string) client.Object { return &v1alpha1.PuddleCluster{} },
	Machine: func() client.Object { return &v1alpha1.PuddleMachine{} },
	Steps:   ownSteps,
	Godog:   godogSteps,
}

func TestFeatures(t *testing.T) { seatrial.Run(t, operator, "features") }

func TestExplore(t *testing.T) {
	seatrial.Explore(t, operator, seatrial.ExploreOptions{Trials: 12}, "features/life.feature:3")
}
