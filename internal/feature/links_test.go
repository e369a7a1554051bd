package feature_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/feature"
)

func TestLinkedFoldersAreRunOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	g := gomega.NewWithT(t)
	for _, name := range []string{"features/own/a.feature", "shared/b.feature", "elsewhere/c.feature"} {
		g.Expect(os.MkdirAll(filepath.Dir(name), 0o755)).To(gomega.Succeed())
		g.Expect(os.WriteFile(name, []byte("Feature: F\nScenario: S\nGiven x"), 0o600)).To(gomega.Succeed())
	}
	for link, target := range map[string]string{
		"features/shared": "../shared", "features/twice": "../shared", "features/alias": "own", "features/up": "..",
		"shared/back": "../features", "features/.hidden": "../elsewhere", "features/notes.md": "gone.md",
	} {
		g.Expect(os.Symlink(target, link)).To(gomega.Succeed())
	}
	scenarios, err := feature.Load(feature.Selection{Paths: []string{"features", "shared/b.feature"}})
	g.Expect(scenarios, err).To(gomega.HaveExactElements(
		gomega.HaveField("Path", "features/own/a.feature"), gomega.HaveField("Path", "features/shared/b.feature")))

	g.Expect(os.Symlink("../gone", "features/more")).To(gomega.Succeed())
	_, err = feature.Load(feature.Selection{Paths: []string{"features"}})
	g.Expect(err).To(gomega.MatchError(gomega.HavePrefix("features/more: this link leads nowhere")))
}
