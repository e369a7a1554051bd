package controlplane

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"
)

const (
	kubernetesSeries  = "1.37"
	kubernetesVersion = "v" + kubernetesSeries + ".1"
)

// The go.mod and go.sum of the build. Kubernetes needs replace directives, which
// would break "go install" if they were in ours.
var (
	//go:embed build.mod
	buildMod string
	//go:embed build.sum
	buildSum string
)

var buildTargets = []struct{ name, pkg, ldflags string }{
	{apiServerName, "k8s.io/kubernetes/cmd/kube-apiserver", "-s -w -X k8s.io/component-base/version.gitVersion=" + kubernetesVersion},
	{etcdName, "go.etcd.io/etcd/server/v3", "-s -w"},
}

const progressInterval = 15 * time.Second

// build compiles the binaries, and gives the folder that holds them.
func build(ctx context.Context, box *sandbox, progress io.Writer) (string, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("building it needs Go, and there is no go command on the PATH")
	}
	_, _ = fmt.Fprintf(progress, "Building kube-apiserver %s and etcd from Go modules, once. This takes about 7 minutes on 2 cores.\n", kubernetesVersion)
	for name, content := range map[string]string{"go.mod": buildMod, "go.sum": buildSum} {
		if err := os.WriteFile(box.path(name), []byte(content), 0o600); err != nil {
			return "", err
		}
	}
	b := &builder{box: box, progress: progress, began: time.Now()}
	for _, target := range buildTargets {
		var packages, compiled output
		fetching := func() string { return "fetching the modules of " + target.name }
		if err := b.goCommand(ctx, fetching, &packages, &output{}, "list", "-deps", target.pkg); err != nil {
			return "", err
		}
		compiling := func() string {
			return fmt.Sprintf("building %s: %d of at most %d packages", target.name, compiled.count(), packages.count())
		}
		if err := b.goCommand(ctx, compiling, &compiled, &compiled,
			"build", "-v", "-ldflags", target.ldflags, "-o", "bin/"+target.name, target.pkg); err != nil {
			return "", err
		}
	}
	return box.path("bin"), verify(ctx, box, box.path("bin"))
}

type builder struct {
	box      *sandbox
	progress io.Writer
	began    time.Time
}

// goCommand runs the go command, and reports its status while it lasts.
func (b *builder) goCommand(ctx context.Context, status func() string, stdout, stderr *output, args ...string) error {
	// The user's proxy and caches apply, but not settings meant for their own builds.
	env := []string{
		"CGO_ENABLED=0", "GOWORK=off", "GO111MODULE=on", "GOFLAGS=-buildvcs=false",
		"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "GOTMPDIR=" + b.box.dir,
	}
	done := make(chan error)
	go func() { done <- b.box.run(ctx, env, stdout, stderr, append([]string{"go"}, args...)...) }()
	for ticks := time.Tick(progressInterval); ; {
		select {
		case err := <-done:
			if err != nil {
				return fmt.Errorf("go %s: %w%s", args[0], err, stderr.tail())
			}
			return nil
		case <-ticks:
			_, _ = fmt.Fprintf(b.progress, "  %v: %s\n", time.Since(b.began).Round(time.Second), status())
		}
	}
}
