package shootstatus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	extensionsv1 "github.com/gardener/gardener/pkg/apis/extensions/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits/ours"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/steps"
)

func technicalID(namespace, name string) string {
	return "shoot--" + strings.TrimPrefix(namespace, "garden-") + "--" + name
}

func shootWithPools() steps.Step {
	return steps.Step{
		Wording: `a Shoot <name> waiting for the pool[s] "POOLS"[ (with:)]`,
		Help: "In the garden cluster, a Shoot of the seed `seed` whose pools, separated by commas, are manual and pending. Each is at Kubernetes 1.32.0 " +
			"and image 1.1.2, which has the hash `b82f3ef0dc2b3770`. The doc string is merged into it. " +
			"In the seed cluster, its Cluster and a Worker with no status; `garden-dev/demo` has the technical ID `shoot--dev--demo`.",
		Example: `a Shoot "garden-dev/demo" waiting for the pools "a, b"`,
		Bind: func(a steps.Args) steps.Action {
			namespace, name := a.Name()
			pools := strings.Fields(strings.ReplaceAll(a.Text("POOLS"), ",", " "))
			var patch []byte
			if a.Chose("with:") {
				patch = a.DocumentFor("Shoot")
			}
			return func(ctx context.Context, w *world.World) error {
				remote, err := kit.SceneOf(w).World.APIServers.Site(garden)
				if err != nil {
					return err
				}
				return errors.Join(
					ours.Create(ctx, remote.Client, shoot(namespace, name, pools, patch)),
					ours.Create(ctx, w.Client(), extensionObjects(namespace, name)...))
			}
		},
	}
}

func shoot(namespace, name string, pools []string, patch []byte) ours.Fixture {
	var workers []document.Fields
	for _, pool := range pools {
		workers = append(workers, document.Fields{
			"name": pool, "updateStrategy": gardenv1.ManualInPlaceUpdate,
			"machine": document.Fields{"image": document.Fields{"name": "linux", "version": "1.1.2"}},
		})
	}
	return ours.Fixture{APIVersion: gardenv1.SchemeGroupVersion.String(), Kind: "Shoot", Namespace: namespace, Name: name, Patch: patch, Content: document.Fields{
		"spec": document.Fields{"seedName": seed, "kubernetes": document.Fields{"version": "1.32.0"}, "provider": document.Fields{"workers": workers}},
		"status": document.Fields{
			"technicalID":    technicalID(namespace, name),
			"inPlaceUpdates": gardenv1.InPlaceUpdatesStatus{PendingWorkerUpdates: &gardenv1.PendingWorkerUpdates{ManualInPlaceUpdate: pools}},
		},
	}}
}

func extensionObjects(namespace, name string) []ours.Fixture {
	version, id := extensionsv1.SchemeGroupVersion.String(), technicalID(namespace, name)
	return []ours.Fixture{
		{APIVersion: version, Kind: "Cluster", Name: id, Content: document.Fields{"spec": document.Fields{
			"cloudProfile": document.Fields{},
			"shoot": document.Fields{
				"apiVersion": gardenv1.SchemeGroupVersion.String(), "kind": "Shoot", "metadata": document.Fields{"namespace": namespace, "name": name},
			},
		}}},
		{APIVersion: version, Kind: "Worker", Namespace: id, Name: name, Content: document.Fields{"spec": document.Fields{"type": "local", "region": "local"}}},
	}
}

func workerReports() steps.Step {
	return steps.Step{
		Wording: `the Worker of Shoot <name> reports(:| no hashes)`,
		Help:    "What a provider extension writes after a successful reconcile. The doc string replaces the map of pools to hashes.",
		Example: "the Worker of Shoot \"garden-dev/demo\" reports:\n\"\"\"\na: b82f3ef0dc2b3770\n\"\"\"",
		Bind: func(a steps.Args) steps.Action {
			namespace, name := a.Name()
			var hashes map[string]string
			if !a.Chose("no hashes") && json.Unmarshal(a.Document(), &hashes) != nil {
				a.Refuse(errors.New(`each line must be "pool: hash"; put a hash that looks like a number in quotes`))
			}
			return func(ctx context.Context, w *world.World) error {
				worker := &extensionsv1.Worker{}
				if err := w.Client().Get(ctx, client.ObjectKey{Namespace: technicalID(namespace, name), Name: name}, worker); err != nil {
					return fmt.Errorf("finding the Worker in %s: %w", technicalID(namespace, name), err)
				}
				worker.Status = extensionsv1.WorkerStatus{DefaultStatus: extensionsv1.DefaultStatus{
					ObservedGeneration: worker.Generation,
					LastOperation: &gardenv1.LastOperation{
						Type: gardenv1.LastOperationTypeReconcile, State: gardenv1.LastOperationStateSucceeded, Progress: 100, LastUpdateTime: metav1.NewTime(w.Now()),
					},
				}}
				if len(hashes) > 0 {
					worker.Status.InPlaceUpdates = &extensionsv1.InPlaceUpdatesWorkerStatus{WorkerPoolToHashMap: hashes}
				}
				return w.Client().Status().Update(ctx, worker)
			}
		},
	}
}
