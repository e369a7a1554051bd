package seatrial

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/internal/profile"
)

func (o Operator) readManifests() (*manifests.Set, error) {
	const crds, role = "config/crd/bases", "config/rbac/role.yaml"
	paths := profile.Paths{CRDs: o.CRDs, CRDLabels: o.CRDLabels, RBAC: o.RBAC, Webhooks: o.Webhooks}
	if len(paths.CRDs) == 0 {
		paths.CRDs = findUpwards(crds)
	}
	if len(paths.CRDs) == 0 {
		return nil, fmt.Errorf("%s needs CRDs: there is no %s in this module, at or above the test's folder", origin, crds)
	}
	if paths.RBAC == nil {
		paths.RBAC = findUpwards(role)
	}
	for _, path := range slices.Concat(paths.CRDs, paths.RBAC, paths.Webhooks) {
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("%s: %w; paths are relative to the test's folder", origin, err)
		}
	}
	return profile.ReadManifests(origin, paths)
}

// findUpwards returns the nearest such path in the module, or nil.
func findUpwards(path string) []string {
	exists := func(elements ...string) bool {
		_, err := os.Stat(filepath.Join(elements...))
		return err == nil
	}
	for dir, _ := os.Getwd(); ; dir = filepath.Dir(dir) {
		if exists(dir, path) {
			return []string{filepath.Join(dir, path)}
		}
		if exists(dir, "go.mod") || dir == filepath.Dir(dir) {
			return nil
		}
	}
}
