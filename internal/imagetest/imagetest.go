// Package imagetest builds the project's images for its own tests.
package imagetest

import (
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/docker"
)

// Build makes the image "manager" or "cloud" under a tag that goes with the test, and returns its whole name.
// Without Docker it skips the test, or in CI fails it.
func Build(t *testing.T, name string) string {
	t.Helper()
	tag := "test-" + rand.Text()
	image := "seatrial-" + name + ":" + tag
	_, err := exec.LookPath("docker")
	if absent := docker.Check(t.Context(), image); errors.Is(absent, docker.ErrNoDocker) {
		err = absent
	}
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal("CI must test the images:", err)
	} else if err != nil {
		t.Skip("the image is not tested:", err)
	}
	module, err := exec.CommandContext(t.Context(), "go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Dir(strings.TrimSpace(string(module)))
	if said, err := exec.CommandContext(t.Context(), "make", "-C", root, "image-"+name, "TAG="+tag).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	t.Cleanup(func() {
		// Docker refuses while a container of the image is left.
		if said, err := exec.Command("docker", "image", "rm", image).CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, said)
		}
	})
	return image
}
