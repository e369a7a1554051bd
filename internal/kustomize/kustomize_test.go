package kustomize

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/feature"
)

func TestFindRemote(t *testing.T) {
	for kustomization, wanted := range map[string]bool{
		"resources: [https://example.com/a.yaml]":                                true,
		"Resources: [GitHub.com/org/repo/config]":                                true,
		"components: ['git@example.com:org/repo']":                               true,
		"bases: ['git::ssh://example.com/repo']":                                 true,
		"patches: [{path: 'http://example.com/p'}]":                              true,
		"configMapGenerator: [{files: ['key=https://example.com/f']}]":           true,
		"metadata: {name: &far 'https://example.com/a'}\nresources: [*far]":      true,
		`transformers: ["apiVersion: builtin\npath: https://example.com/patch"]`: true,
		"resources: [../base, github/map.yaml]":                                  false,
		"configMapGenerator: [{literals: ['URL=https://example.com']}]":          false,
		"commonAnnotations: {home: 'https://example.com'}":                       false,
	} {
		if got := findRemote(kustomization, true) != nil; got != wanted {
			t.Errorf("%s: remote is %v", kustomization, got)
		}
	}
}

func TestKustomizeFetchesNothing(t *testing.T) {
	g, folder := gomega.NewWithT(t), t.TempDir()
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("kustomize made a request") }))
	defer server.Close()
	g.Expect(os.WriteFile(filepath.Join(folder, "kustomization.yaml"), fmt.Appendf(nil, "resources:\n- %s/a.yaml\n", server.URL), 0o600)).To(gomega.Succeed())
	_, err := Build(feature.Scenario{Path: "a.feature"}, ".", folder)
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("kustomization.yaml:2: a run fetches nothing")))
}

func TestWarningsCanBeHidden(t *testing.T) {
	g, folder := gomega.NewWithT(t), t.TempDir()
	g.Expect(os.WriteFile(filepath.Join(folder, "kustomization.yaml"), []byte("commonLabels: {a: b}\n"), 0o600)).To(gomega.Succeed())
	stderr := os.Stderr
	t.Cleanup(func() { os.Stderr, hidesWarnings = stderr, false })
	printed := func() []byte {
		file, err := os.CreateTemp(t.TempDir(), "")
		g.Expect(err).NotTo(gomega.HaveOccurred())
		os.Stderr = file
		g.Expect(Build(feature.Scenario{Path: "a.feature"}, ".", folder)).Error().NotTo(gomega.HaveOccurred())
		g.Expect(os.Stderr).To(gomega.BeIdenticalTo(file))
		g.Expect(file.Close()).To(gomega.Succeed())
		text, err := os.ReadFile(file.Name())
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return text
	}
	g.Expect(printed()).To(gomega.ContainSubstring("deprecated"))
	HideWarnings()
	g.Expect(printed()).To(gomega.BeEmpty())
}
