package corecluster

import (
	"fmt"
	"maps"
	"slices"

	"github.com/seatrial/seatrial/internal/kit"
)

// samples has a cluster on each platform. Such a Cluster has no control plane object, so it is never Available, and is up once it is initialized.
func samples() (all []kit.Sample) {
	const cluster = `Cluster "` + namespace + `/demo"`
	for _, platform := range slices.Sorted(maps.Keys(providerKinds)) {
		all = append(all, kit.Sample{
			Name:  "An OpenShift cluster on " + platform,
			Given: []string{fmt.Sprintf(`an OpenShift cluster "demo" on %q`, platform)},
			Up:    cluster + " has condition ControlPlaneInitialized=True",
			Root:  cluster,
		})
	}
	return all
}
