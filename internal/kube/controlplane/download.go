package controlplane

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// indexVariable names a mirror of envtest's release index, or is "off".
const indexVariable = "SEATRIAL_ENVTEST_INDEX"

const (
	probeTimeout    = 10 * time.Second
	downloadTimeout = 10 * time.Minute
)

// download has envtest fetch its newest release of our Kubernetes series and
// check its hash. It gives the folder that holds the binaries.
func download(ctx context.Context, box *sandbox, progress io.Writer) (string, error) {
	index := cmp.Or(os.Getenv(indexVariable), envtest.DefaultBinaryAssetsIndexURL)
	if index == "off" {
		return "", errors.New(indexVariable + " is off")
	}
	_, _ = fmt.Fprintf(progress, "Downloading kube-apiserver %s and etcd, once.\n", kubernetesSeries)
	if err := probe(ctx, index); err != nil {
		return "", err
	}

	// envtest downloads only on its way to a start. An argument that is no valid
	// template stops it once it has downloaded, before it starts anything.
	unstartable := &envtest.Etcd{DataDir: box.dir, Args: []string{"{{"}} //nolint:staticcheck // Only this field takes templates.
	env := &envtest.Environment{
		UseExistingCluster:           new(false),
		DownloadBinaryAssets:         true,
		DownloadBinaryAssetsVersion:  kubernetesSeries,
		DownloadBinaryAssetsIndexURL: index,
		BinaryAssetsDirectory:        box.path("download"),
		ControlPlane:                 envtest.ControlPlane{Etcd: unstartable},
	}
	done := make(chan error, 1)
	go func() {
		_, err := env.Start()
		done <- err
	}()
	select {
	case err := <-done:
		if env.ControlPlane.Etcd.Path == "" {
			return "", err
		}
		dir := filepath.Dir(env.ControlPlane.Etcd.Path)
		return dir, verify(ctx, box, dir)
	case <-time.After(downloadTimeout):
		return "", fmt.Errorf("not finished after %v", downloadTimeout)
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

// probe fails quickly behind a firewall that drops packets, where envtest's
// client would wait long.
func probe(ctx context.Context, index string) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, index, nil)
	if err != nil {
		return err
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	return reply.Body.Close()
}
