package controlplane

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/onsi/gomega"
)

// workingGo stands in for the go command, and notes each build next to itself.
const workingGo = `[ "$1" = build ] || exit 0
grep -q k8s.io/kubernetes go.mod || exit 1
echo "$6" >>"$0.builds"
printf '#!/bin/sh\necho built\n' >"$6" && chmod +x "$6"`

// freshMachine has an empty cache, no download, and a script for a go command.
func freshMachine(t *testing.T, goScript string) (cache, builds string) {
	home, tools := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv("KUBEBUILDER_ASSETS", "")
	t.Setenv(indexVariable, "off")
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	writeScript(t, filepath.Join(tools, "go"), goScript)
	cache, _ = os.UserCacheDir()
	return filepath.Join(cache, "seatrial"), filepath.Join(tools, "go.builds")
}

// serveRelease plays envtest's index and its one archive.
func serveRelease(t *testing.T, program string, rightHash bool) {
	file := &fstest.MapFile{Data: []byte(program), Mode: 0o755}
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	packed := tar.NewWriter(zipped)
	g := gomega.NewWithT(t)
	g.Expect(packed.AddFS(fstest.MapFS{"envtest/etcd": file, "envtest/kube-apiserver": file, "envtest/kubectl": file})).To(gomega.Succeed())
	g.Expect(packed.Close()).To(gomega.Succeed())
	g.Expect(zipped.Close()).To(gomega.Succeed())
	hash := sha512.Sum512(archive.Bytes())
	if !rightHash {
		hash[0]++
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/archive" {
			_, _ = w.Write(archive.Bytes())
			return
		}
		_, _ = fmt.Fprintf(w, `{"releases": {"v%[1]s.0": {"envtest-v%[1]s.0-%s-%s.tar.gz": {"hash": "%x", "selfLink": "http://%s/archive"}}}}`,
			kubernetesSeries, runtime.GOOS, runtime.GOARCH, hash, r.Host)
	}))
	t.Cleanup(server.Close)
	t.Setenv(indexVariable, server.URL)
}

func expectOnly(g gomega.Gomega, cache string, names ...string) {
	entries, err := os.ReadDir(cache)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	var found []string
	for _, entry := range entries {
		found = append(found, entry.Name())
	}
	g.Expect(found).To(gomega.ConsistOf(names))
}

func TestEnsureDownloadsOrElseBuilds(t *testing.T) {
	const program = "#!/bin/sh\necho downloaded\n"
	for _, c := range []struct {
		name, want, said string
		serve            func(*testing.T)
	}{
		{"a good download", "downloaded", "Downloading", func(t *testing.T) { serveRelease(t, program, true) }},
		{"a wrong hash", "built", "checksum mismatch", func(t *testing.T) { serveRelease(t, program, false) }},
		{"a binary that fails", "built", "does not run", func(t *testing.T) { serveRelease(t, "#!/bin/sh\nexit 1\n", true) }},
		{"a server that hangs up", "built", "No download", func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
			t.Cleanup(server.Close)
			t.Setenv(indexVariable, server.URL)
		}},
		{"no download", "built", "about 7 minutes", func(*testing.T) {}},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := gomega.NewWithT(t)
			cache, _ := freshMachine(t, workingGo)
			c.serve(t)
			var progress strings.Builder
			b, err := Ensure(t.Context(), &progress)
			g.Expect(err).NotTo(gomega.HaveOccurred())
			g.Expect(os.ReadFile(b.APIServer)).To(gomega.ContainSubstring(c.want))
			g.Expect(progress.String()).To(gomega.ContainSubstring(c.said))
			expectOnly(g, cache, CacheKey(), CacheKey()+".lock")

			progress.Reset()
			g.Expect(Ensure(t.Context(), &progress)).To(gomega.Equal(b))
			g.Expect(progress.String()).To(gomega.BeEmpty())
		})
	}
}

func TestEnsurePrefersKubebuilderAssets(t *testing.T) {
	g, assets := gomega.NewWithT(t), t.TempDir()
	freshMachine(t, "exit 1")
	t.Setenv("KUBEBUILDER_ASSETS", assets)
	writeScript(t, filepath.Join(assets, apiServerName), "")
	_, err := Ensure(t.Context(), nil)
	g.Expect(err).To(gomega.MatchError(gomega.MatchRegexp(`KUBEBUILDER_ASSETS.*unset it.*/etcd`)))
	writeScript(t, filepath.Join(assets, etcdName), "")
	g.Expect(Ensure(t.Context(), nil)).To(gomega.HaveField("Etcd", filepath.Join(assets, etcdName)))
}

func TestEnsureTakesWhatAnArchiveCarries(t *testing.T) {
	g := gomega.NewWithT(t)
	cache, _ := freshMachine(t, "exit 1")
	program, err := os.Executable()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	beside := filepath.Join(filepath.Dir(program), CacheKey())
	g.Expect(os.Mkdir(beside, 0o755)).To(gomega.Succeed())
	t.Cleanup(func() { g.Expect(os.RemoveAll(beside)).To(gomega.Succeed()) })
	want := Binaries{APIServer: filepath.Join(beside, apiServerName), Etcd: filepath.Join(beside, etcdName)}
	writeScript(t, want.APIServer, "")
	writeScript(t, want.Etcd, "")
	g.Expect(Ensure(t.Context(), nil)).To(gomega.Equal(want))
	g.Expect(cache).NotTo(gomega.BeAnExistingFile())
}

func TestRunsAtOnceBuildOnce(t *testing.T) {
	_, builds := freshMachine(t, workingGo)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if _, err := Ensure(t.Context(), nil); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	gomega.NewWithT(t).Expect(os.ReadFile(builds)).To(gomega.BeEquivalentTo("bin/kube-apiserver\nbin/etcd\n"))
}

func TestAFailedBuildSaysWhyAndLeavesNothing(t *testing.T) {
	g := gomega.NewWithT(t)
	cache, _ := freshMachine(t, `[ "$6" = bin/etcd ] && { echo "disk full" >&2; exit 1; }`+"\n"+workingGo)
	_, err := Ensure(t.Context(), nil)
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("disk full")))
	expectOnly(g, cache, CacheKey()+".lock")
}

func TestAnInterruptedBuildLeavesNothing(t *testing.T) {
	g := gomega.NewWithT(t)
	cache, _ := freshMachine(t, "sleep 600")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error, 1)
	go func() {
		_, err := Ensure(ctx, nil)
		done <- err
	}()
	g.Eventually(registered, patience).WithArguments(cache).Should(gomega.HaveLen(1))
	pid := registered(cache)[0]
	cancel()
	g.Eventually(done, patience).Should(gomega.Receive(gomega.MatchError(context.Canceled)))
	g.Expect(running(pid)).To(gomega.BeFalse())
	expectOnly(g, cache, CacheKey()+".lock")
}

func TestTheBuildIsOfTheVersionItClaims(t *testing.T) {
	gomega.NewWithT(t).Expect(buildMod).To(gomega.ContainSubstring("k8s.io/kubernetes " + kubernetesVersion + " "))
}
