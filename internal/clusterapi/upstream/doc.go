// Package upstream brings Cluster API's real CRDs, webhooks and core controllers
// into a scenario, and bridges the places where they read the wall clock.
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
