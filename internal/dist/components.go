package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// overlay takes the cloud and the image. The label is what clusterctl knows a provider's objects by.
const overlay = `
resources: [all.yaml]
namespace: seatrial-%[1]s-system
labels: [{pairs: {cluster.x-k8s.io/provider: infrastructure-%[1]s}}]
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/image, value: %[2]q}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --controllers=%[1]s}
`

// components returns one cloud's part of the operator: its CRDs, role and policies, and a manager of its own.
func (r release) components(cloud string) ([]byte, error) {
	config := os.DirFS(r.config)
	names, _ := fs.Glob(config, cloud+"/*/*.yaml") // The pattern is well formed.
	var all []byte
	for _, name := range append(names, "manager/deployment.yaml", "manager/leader-election.yaml", "manager/bindings.yaml") {
		text, err := fs.ReadFile(config, name)
		if err != nil {
			return nil, err
		}
		all = fmt.Appendf(all, "---\n%s\n", text)
	}
	files := filesys.MakeFsInMemory()
	if err := errors.Join(files.WriteFile("all.yaml", all), files.WriteFile("kustomization.yaml", fmt.Appendf(nil, overlay, cloud, r.image))); err != nil {
		return nil, err
	}
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionLegacy
	built, err := krusty.MakeKustomizer(options).Run(files, "/")
	if err != nil {
		return nil, err
	}
	for _, o := range built.Resources() {
		if o.GetKind() == "ClusterRoleBinding" && o.GetName() != "seatrial-"+cloud {
			if err := built.Remove(o.CurId()); err != nil {
				return nil, err
			}
		}
	}
	return built.AsYaml()
}
