package starter

import (
	"fmt"
	"os"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

// project is what the files depend on.
type project struct {
	Dir, Cloud string
	// Main is the package of the project's own manager. Unset means that it has none for one of our clouds.
	Main string
	// Program is the manager that the profile runs.
	Program string
	// Label is the contract label that its CRDs lack, if they do.
	Label string
}

// inspect looks for a provider with kubebuilder's layout.
func inspect(dir string) (project, error) {
	for _, cloud := range []string{"linode", "stackit"} {
		name := filepath.Join(dir, "config/crd/bases/infrastructure.cluster.x-k8s.io_"+cloud+"clusters.yaml")
		text, err := os.ReadFile(name)
		if err != nil {
			continue
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &crd); err != nil {
			return project{}, fmt.Errorf("%s: %w", name, err)
		}
		p := project{Dir: dir, Cloud: cloud, Main: ".", Program: "./bin/manager", Label: missingLabel(&crd)}
		if _, err := os.Stat(filepath.Join(dir, "cmd/main.go")); err == nil {
			p.Main = "./cmd"
		}
		return p, nil
	}
	return project{Dir: dir, Cloud: "stackit", Program: ownManager()}, nil
}

// ownManager returns the manager beside this program, or else a name to look for in PATH.
func ownManager() string {
	self, _ := os.Executable() // Without it the name below is not found either.
	beside := filepath.Join(filepath.Dir(self), "manager")
	if info, err := os.Stat(beside); err == nil && info.Mode().IsRegular() && filepath.IsAbs(beside) {
		return beside
	}
	return "manager"
}

// missingLabel tells the contract by the status, since kustomize usually adds the label.
func missingLabel(crd *apiextensionsv1.CustomResourceDefinition) string {
	const newer, older = "cluster.x-k8s.io/v1beta2", "cluster.x-k8s.io/v1beta1"
	for _, version := range crd.Spec.Versions {
		if !version.Storage || version.Schema == nil || version.Schema.OpenAPIV3Schema == nil || crd.Labels[newer]+crd.Labels[older] != "" {
			continue
		}
		if _, ok := version.Schema.OpenAPIV3Schema.Properties["status"].Properties["initialization"]; ok {
			return newer + ": " + version.Name
		}
		return older + ": " + version.Name
	}
	return ""
}
