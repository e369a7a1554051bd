package shootstatus

import (
	"context"
	"encoding/json"
	"maps"

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	extensionsv1 "github.com/gardener/gardener/pkg/apis/extensions/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/seatrial/seatrial/operator/internal/owner"
)

// hashesOf returns the hash that each pool has reached, and whether the provider extension has reported
// at all. The map is left out when empty, so only the rest of the status tells "none" from "not yet".
func hashesOf(obj client.Object) (hashes map[string]string, reported bool) {
	worker, ok := obj.(*extensionsv1.Worker)
	if !ok {
		return nil, false
	}
	status := worker.Status
	if status.InPlaceUpdates != nil {
		return status.InPlaceUpdates.WorkerPoolToHashMap, true
	}
	return nil, status.ObservedGeneration > 0 || status.LastOperation != nil && status.LastOperation.State == gardenv1.LastOperationStateSucceeded
}

// hashesChanged passes a Worker's first report, and each that differs from the last.
func hashesChanged() predicate.Predicate {
	return predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool {
			_, reported := hashesOf(e.Object)
			return reported
		},
		UpdateFunc: func(e event.UpdateEvent) bool {
			before, hadReported := hashesOf(e.ObjectOld)
			after, reported := hashesOf(e.ObjectNew)
			return reported && !hadReported || !maps.Equal(before, after)
		},
		DeleteFunc:  func(event.DeleteEvent) bool { return false },
		GenericFunc: func(event.GenericEvent) bool { return false },
	}
}

// shootOfWorker goes through the Cluster that is named like the Worker's namespace.
// If that is missing, the watch of Clusters makes up for the event once it is there.
func (r *reconciler) shootOfWorker(ctx context.Context, worker client.Object) []ctrl.Request {
	if worker.GetDeletionTimestamp() != nil {
		return nil
	}
	cluster, err := owner.Find[extensionsv1.Cluster](ctx, r.seed, "", worker.GetNamespace())
	if cluster == nil {
		ctrl.LoggerFrom(ctx).Info("Cannot tell the Shoot of a Worker without its Cluster", "cluster", worker.GetNamespace(), "error", err)
		return nil
	}
	return shootOfCluster(ctx, cluster)
}

func shootOfCluster(ctx context.Context, obj client.Object) []ctrl.Request {
	if cluster, ok := obj.(*extensionsv1.Cluster); ok {
		if key := embeddedShoot(cluster); key.Namespace != "" && key.Name != "" {
			return []ctrl.Request{{NamespacedName: key}}
		}
	}
	ctrl.LoggerFrom(ctx).Info("The spec.shoot of a Cluster names no Shoot", "cluster", obj.GetName())
	return nil
}

// embeddedShoot reads the metadata alone, so the rest of the copy may be of any version of Gardener.
func embeddedShoot(cluster *extensionsv1.Cluster) client.ObjectKey {
	var shoot metav1.PartialObjectMetadata
	if json.Unmarshal(cluster.Spec.Shoot.Raw, &shoot) != nil {
		return client.ObjectKey{}
	}
	return client.ObjectKeyFromObject(&shoot)
}

// shootView is what a pass reads of a Shoot. It leaves out conditions and progress, which change all the time.
type shootView struct {
	generation          int64
	labels, annotations map[string]string
	seedName            *string
	technicalID         string
	updates             *gardenv1.InPlaceUpdatesStatus
	credentials         *gardenv1.ShootCredentials
}

func viewOf(s *gardenv1.Shoot) shootView {
	return shootView{s.Generation, s.Labels, s.Annotations, s.Spec.SeedName, s.Status.TechnicalID, s.Status.InPlaceUpdates, s.Status.Credentials}
}
