package corecluster

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/steps"
)

const namespace = "openshift-cluster-api"

// providerKinds is kept apart from the operator's own table, so that a mistake cannot cancel out.
var providerKinds = map[string]string{
	"AWS": "AWSCluster", "Azure": "AzureCluster", "BareMetal": "Metal3Cluster", "GCP": "GCPCluster",
	"OpenStack": "OpenStackCluster", "PowerVS": "IBMPowerVSCluster", "VSphere": "VSphereCluster",
}

func openShiftCluster() steps.Step {
	return steps.Step{
		Wording: `an OpenShift cluster "ID" on "PLATFORM"[ (with no infrastructure cluster)][ (with:)]`,
		Help: "The Infrastructure `cluster`, with that infrastructure name and the internal URL `https://api-int.ID.example:6443`, " +
			"and in `" + namespace + "` a ready infrastructure cluster and the Secret `ID-kubeconfig`. The doc string is merged into the Infrastructure.",
		Example: `an OpenShift cluster "demo" on "AWS"`,
		Bind: func(a steps.Args) steps.Action {
			name, platform, provided := a.Text("ID"), a.Text("PLATFORM"), !a.Chose("with no infrastructure cluster")
			if provided && providerKinds[platform] == "" {
				a.Refuse(fmt.Errorf(`the platform %q has no provider: choose from %s, or add "with no infrastructure cluster"`,
					platform, strings.Join(slices.Sorted(maps.Keys(providerKinds)), ", ")))
			}
			var patch []byte
			if a.Chose("with:") {
				patch = a.DocumentFor("Infrastructure")
			}
			return func(ctx context.Context, w *world.World) error {
				fixtures := []ours.Fixture{infrastructure(name, platform, patch), kubeconfig(name)}
				if provided {
					fixtures = append(fixtures, infrastructureCluster(w, name, platform))
				}
				return ours.Create(ctx, w.Client(), fixtures...)
			}
		},
	}
}

func infrastructure(name, platform string, patch []byte) ours.Fixture {
	return ours.Fixture{APIVersion: "config.openshift.io/v1", Kind: "Infrastructure", Name: "cluster", Patch: patch, Content: document.Fields{
		"spec": document.Fields{},
		"status": document.Fields{
			"infrastructureName":   name,
			"platformStatus":       document.Fields{"type": platform},
			"apiServerInternalURI": "https://api-int." + name + ".example:6443",
			"apiServerURL":         "https://api." + name + ".example:6443",
		},
	}}
}

// kubeconfig only has to exist: Cluster API polls for it, but a scenario never dials a workload cluster.
func kubeconfig(name string) ours.Fixture {
	return ours.Fixture{APIVersion: "v1", Kind: "Secret", Namespace: namespace, Name: name + "-kubeconfig", Content: document.Fields{
		"metadata": document.Fields{"labels": document.Fields{clusterv1.ClusterNameLabel: name}},
	}}
}

func infrastructureCluster(w *world.World, name, platform string) ours.Fixture {
	kind, _ := kit.SceneOf(w).API.Server.Kinds.Find(schema.GroupKind{Group: "infrastructure.cluster.x-k8s.io", Kind: providerKinds[platform]})
	return ours.Fixture{APIVersion: kind.GroupVersion().String(), Kind: kind.Kind, Namespace: namespace, Name: name, Content: document.Fields{
		"metadata": document.Fields{"annotations": document.Fields{clusterv1.ManagedByAnnotation: "cluster-capi-operator-infracluster-controller"}},
		"spec":     document.Fields{},
		"status":   document.Fields{"ready": true},
	}}
}
