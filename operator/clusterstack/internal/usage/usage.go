package usage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

// namesShown keeps a message short, however many Clusters there are.
const namesShown = 5

// Use is one Cluster's use of a release.
type Use struct {
	Cluster client.ObjectKey
	// Namespace is the release's, which need not be the Cluster's.
	Namespace string
	Release   version.Release
}

// Of returns false for a Cluster with no topology, or with a class that is not a stack's.
func Of(cluster *clusterv1.Cluster) (Use, bool) {
	class := cluster.GetClassKey()
	release, err := version.ParseClass(class.Name)
	return Use{Cluster: client.ObjectKeyFromObject(cluster), Namespace: class.Namespace, Release: release}, err == nil
}

// Uses is a list of uses.
type Uses []Use

// Find returns the uses of those releases of a namespace that match. Clusters
// count from every namespace, and also while they are being deleted.
func Find(ctx context.Context, reader client.Reader, namespace string, match func(version.Release) bool) (Uses, error) {
	var clusters clusterv1.ClusterList
	if err := reader.List(ctx, &clusters); err != nil {
		return nil, fmt.Errorf("listing Clusters: %w", err)
	}
	var uses Uses
	for i := range clusters.Items {
		if use, ok := Of(&clusters.Items[i]); ok && use.Namespace == namespace && match(use.Release) {
			uses = append(uses, use)
		}
	}
	return uses, nil
}

// OfRelease returns the uses of a ClusterStackRelease. One with a malformed name has none.
func OfRelease(ctx context.Context, reader client.Reader, object client.Object) (Uses, error) {
	release, malformed := version.ParseName(object.GetName())
	return Find(ctx, reader, object.GetNamespace(), func(used version.Release) bool { return malformed == nil && used == release })
}

// String names the Clusters.
func (uses Uses) String() string {
	var names []string
	for _, use := range uses {
		names = append(names, "Cluster "+use.Cluster.String())
	}
	slices.Sort(names)
	if more := len(names) - namesShown; more > 0 {
		names = append(names[:namesShown], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}
