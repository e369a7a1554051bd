// Package config holds what must be installed for the operator to run, as generated from its source.
package config

import "embed"

// FS holds FAMILY/crd/*.yaml and FAMILY/rbac/role.yaml, a ClusterRole, for each family.
// A role in Gardener's garden cluster is FAMILY/garden/rbac/role.yaml, and webhooks are in FAMILY/webhook/manifests.yaml.
// Validating admission policies are in FAMILY/policy/*.yaml.
//
//go:embed */crd/*.yaml */rbac/*.yaml */garden/rbac/*.yaml */webhook/manifests.yaml */policy/*.yaml
var FS embed.FS
