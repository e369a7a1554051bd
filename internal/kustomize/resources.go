package kustomize

import (
	"fmt"
	"path"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
)

// Resources returns the manifests that a build of a folder would start from, with no patch applied, or the text of a
// file. It takes far less time than a build, and also works for a component, which cannot be built by itself.
func Resources(from Files, name string) (manifests [][]byte, _ error) {
	for waiting, next := []string{path.Clean(name)}, 0; next < len(waiting); next++ {
		name := waiting[next]
		if info, err := from.Stat(name); err != nil || !info.IsDir() {
			text, err := from.ReadFile(name)
			if err != nil {
				return nil, err
			}
			manifests = append(manifests, text)
			continue
		}
		k, err := readKustomization(from, name)
		if err != nil {
			return nil, err
		}
		for _, entry := range slices.Concat(k.Resources, k.Components) {
			// Folders may name each other in a circle.
			if entry = path.Join(name, entry); !slices.Contains(waiting, entry) {
				waiting = append(waiting, entry)
			}
		}
	}
	return manifests, nil
}

func readKustomization(from Files, folder string) (k types.Kustomization, _ error) {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		text, err := from.ReadFile(path.Join(folder, name))
		if err != nil {
			continue
		}
		if mistake := check(path.Join(folder, name), text); mistake != nil {
			return k, mistake
		}
		err = k.Unmarshal(text)
		k.FixKustomization()
		return k, err
	}
	return k, fmt.Errorf("%s has no kustomization that can be read", folder)
}
