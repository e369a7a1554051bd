package features_test

import (
	"testing"

	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/featuretest"
)

// BenchmarkExplore explores each life with replay and without. Of the longer ones it takes a sample.
func BenchmarkExplore(b *testing.B) {
	for _, c := range []struct {
		title, path, name string
		trials            int
	}{
		{"bare-stackit", "lives/stackit.feature", "with no machines", 0},
		{"bare-linode", "lives/linode.feature", "with no machines", 0},
		{"machine", "lives/stackit.feature", "and a machine", 150},
		{"templated", "templates/life.feature", "stackit/cluster-template$", 24},
	} {
		b.Run(c.title, func(b *testing.B) {
			featuretest.BenchmarkExploration(b, newEngine, feature.Selection{Paths: []string{c.path}, Name: c.name}, explore.Options{Trials: c.trials})
		})
	}
}
