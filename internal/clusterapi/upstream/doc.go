// Package upstream brings Cluster API's real CRDs, webhooks and core controllers
// into a scenario.
//
// Their code is not changed, but it reads the wall clock, generates random names and goes through
// maps, and a scenario must give the same trace on every run. Each file here works around one such
// place, mostly by wrapping the client or the reconciler. No other package depends on how Cluster
// API's controllers work inside. docs/upgrading.md lists each assumption with the test that pins it.
package upstream

import (
	"embed"

	"github.com/seatrial/seatrial/internal/kube/manifests"
)

//go:generate controller-gen crd:maxDescLen=0 paths=sigs.k8s.io/cluster-api/api/core/v1beta2 output:crd:dir=crd

//go:embed crd/*.yaml
var files embed.FS

// Manifests are Cluster API's CRDs, generated from its Go types.
var Manifests = manifests.Embedded(files, ".")
