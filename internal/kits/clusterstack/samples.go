package clusterstack

import "github.com/seatrial/seatrial/internal/kit"

// samples has a stack for each kind of source. A local folder cannot be subscribed to.
func samples() []kit.Sample {
	const subscribed = `a ClusterStack "ferrol"`
	pinned := kit.WithDocument(subscribed+" with:", "spec: {autoSubscribe: false, versions: [v1]}")
	return []kit.Sample{sample("GitHub", subscribed), sample("an OCI registry", subscribed), sample("a local folder", pinned)}
}

// sample has others' releases too, since a source serves many stacks.
func sample(from, stack string) kit.Sample {
	return kit.Sample{
		Name: "A ClusterStack from " + from,
		Given: []string{
			"the release source is " + from,
			`the release source publishes "docker-ferrol-1-27-v1"`,
			"the release source publishes 100 other releases",
			stack,
		},
		Up:   `ClusterStack "ferrol" is ready`,
		Root: `ClusterStack "ferrol"`,
	}
}
