package admission

import (
	"context"
	"fmt"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/usage"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
	"github.com/seatrial/seatrial/operator/internal/owner"
)

type clusterChecks struct{ live client.Reader }

// write judges only a Cluster of a stack's class, and only when its class or version changes.
func (c clusterChecks) write(ctx context.Context, before, after *clusterv1.Cluster) (admission.Warnings, error) {
	use, ok := usage.Of(after)
	asked := after.Spec.Topology.Version
	if !ok || before != nil && before.GetClassKey() == after.GetClassKey() && before.Spec.Topology.Version == asked {
		return nil, nil
	}
	name := use.Release.Series.Name(use.Release.Version)
	release, err := owner.Find[v1alpha1.ClusterStackRelease](ctx, c.live, use.Namespace, name)
	switch {
	case err != nil:
		return warn("the Kubernetes version was not checked: %v", err)
	case release == nil || release.Status.KubernetesVersion == "":
		return warn("the Kubernetes version was not checked: ClusterStackRelease %s does not exist or has not been downloaded", name)
	case asked != release.Status.KubernetesVersion:
		return nil, fmt.Errorf("spec.topology.version is %s, but the release %s is for %s", asked, name, release.Status.KubernetesVersion)
	case before == nil:
		return nil, nil
	}
	if old, ok := usage.Of(before); ok {
		return nil, checkMove(old.Release.Series, use.Release.Series)
	}
	return nil, nil
}

func checkMove(from, to version.Series) error {
	if from.Provider != to.Provider || from.Stack != to.Stack {
		return fmt.Errorf("a Cluster cannot move from the stack %s-%s to %s-%s", from.Provider, from.Stack, to.Provider, to.Stack)
	}
	if step := to.Minor - from.Minor; from.Major != to.Major || step < 0 || step > 1 {
		return fmt.Errorf("a Cluster cannot move from Kubernetes %d.%d to %d.%d: the minor version may only rise, by one at a time",
			from.Major, from.Minor, to.Major, to.Minor)
	}
	return nil
}
