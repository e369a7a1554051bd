// Package upstream brings Cluster API's real CRDs, webhooks and core controllers
// into a scenario, and bridges the places where they read the wall clock.
package upstream

import "embed"

//go:generate controller-gen crd:maxDescLen=0 paths=sigs.k8s.io/cluster-api/api/core/v1beta2 output:crd:dir=crd

// Config holds Cluster API's CRDs, generated from its Go types.
//
//go:embed crd/*.yaml
var Config embed.FS
