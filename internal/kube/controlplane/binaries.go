package controlplane

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const apiServerName, etcdName = "kube-apiserver", "etcd"

// Binaries are the paths of a control plane's programs.
type Binaries struct {
	APIServer, Etcd string
}

func binariesIn(dir string) (Binaries, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Binaries{}, err
	}
	b := Binaries{APIServer: filepath.Join(dir, apiServerName), Etcd: filepath.Join(dir, etcdName)}
	for _, path := range []string{b.APIServer, b.Etcd} {
		if _, err := exec.LookPath(path); err != nil {
			return Binaries{}, errors.Unwrap(err)
		}
	}
	return b, nil
}

// CacheKey changes whenever other binaries are needed. It names their folder
// under "seatrial" in the user's cache folder.
func CacheKey() string {
	sum := sha256.Sum256(fmt.Append(nil, buildMod, buildSum, buildTargets))
	return fmt.Sprintf("controlplane-%s-%s-%s-%x", kubernetesVersion, runtime.GOOS, runtime.GOARCH, sum[:4])
}

// Ensure finds the binaries in KUBEBUILDER_ASSETS, beside this program or in the
// user's cache folder, or else puts them in the cache: by envtest's download or,
// failing that, by a build from pinned Go modules.
// Only then does it write to progress, which may be nil.
// Any number of processes may call it at once.
func Ensure(ctx context.Context, progress io.Writer) (Binaries, error) {
	if assets := os.Getenv("KUBEBUILDER_ASSETS"); assets != "" {
		b, err := binariesIn(assets)
		if err != nil {
			err = fmt.Errorf("KUBEBUILDER_ASSETS must name a folder with %s and %s; correct it or unset it: %w", apiServerName, etcdName, err)
		}
		return b, err
	}
	if b, err := bundled(); err == nil {
		return b, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return Binaries{}, fmt.Errorf("no cache folder for the control plane: %w", err)
	}
	dir := filepath.Join(cache, "seatrial", CacheKey())
	if b, err := binariesIn(dir); err == nil {
		return b, nil
	}
	if progress == nil {
		progress = io.Discard
	}
	if err := install(ctx, dir, progress); err != nil {
		if ctx.Err() != nil {
			return Binaries{}, context.Cause(ctx)
		}
		return Binaries{}, fmt.Errorf("setting up the control plane: %w\nTo use binaries of your own, set KUBEBUILDER_ASSETS to a folder with %s and %s", err, apiServerName, etcdName)
	}
	return binariesIn(dir)
}

// bundled finds the control plane of a release archive, whose folder is named by its key.
func bundled() (Binaries, error) {
	program, err := os.Executable()
	if err != nil {
		return Binaries{}, err
	}
	return binariesIn(filepath.Join(filepath.Dir(program), CacheKey()))
}

// install fills dir by one rename, so that it is never seen half done.
func install(ctx context.Context, dir string, progress io.Writer) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	unlock, err := lock(ctx, dir+".lock", progress)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := binariesIn(dir); err == nil {
		return nil
	}
	box, err := newSandbox(filepath.Dir(dir), "setup-")
	if err != nil {
		return err
	}
	defer box.close()

	made, err := download(ctx, box, progress)
	if err != nil && ctx.Err() == nil {
		_, _ = fmt.Fprintf(progress, "No download: %v\n", err)
		made, err = build(ctx, box, progress)
	}
	if err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(made, dir)
}

func lock(ctx context.Context, path string, progress io.Writer) (unlock func(), err error) {
	type attempt struct {
		unlock func()
		err    error
	}
	locked := make(chan attempt)
	go func() {
		unlock, err := lockedfile.MutexAt(path).Lock()
		select {
		case locked <- attempt{unlock, err}:
		case <-ctx.Done():
			if err == nil {
				unlock()
			}
		}
	}()
	notice := time.After(time.Second)
	for {
		select {
		case a := <-locked:
			return a.unlock, a.err
		case <-notice:
			_, _ = fmt.Fprintln(progress, "Waiting for another run to finish setting up the control plane.")
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// verify runs both binaries: a download cut short by a full disk, or made for
// another system, must not reach the cache.
func verify(ctx context.Context, box *sandbox, dir string) error {
	for _, name := range []string{apiServerName, etcdName} {
		var out output
		if err := box.run(ctx, nil, &out, &out, filepath.Join(dir, name), "--version"); err != nil {
			return fmt.Errorf("%s does not run: %w%s", name, err, out.tail())
		}
	}
	return nil
}
