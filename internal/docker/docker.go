package docker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/containerd/errdefs"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
)

// ErrNoDocker is wrapped by every error that comes of having no Docker daemon to talk to.
var ErrNoDocker = errors.New("running an image needs Docker, which cannot be reached: start it, or set DOCKER_HOST")

// probeTimeout only has to catch a daemon that hangs.
const probeTimeout = time.Minute

// Check makes sure that Docker answers and has an image.
func Check(ctx context.Context, image string) error {
	docker, err := connect(ctx, image)
	if err != nil {
		return err
	}
	return docker.Close()
}

func connect(ctx context.Context, image string) (client.APIClient, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	docker, err := probe(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoDocker, err)
	}
	_, err = docker.ImageInspect(ctx, image)
	if errdefs.IsNotFound(err) {
		err = fmt.Errorf("there is no image %s in Docker, and none is pulled: build or pull it first", image)
	}
	if err != nil {
		return nil, errors.Join(err, docker.Close())
	}
	return docker, nil
}

func probe(ctx context.Context) (_ client.APIClient, err error) {
	// testcontainers can panic while it looks for Docker.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	// It would also pass over a DOCKER_HOST that does not answer, and use some other daemon.
	if os.Getenv(client.EnvOverrideHost) != "" {
		named, err := client.New(client.FromEnv)
		if err != nil {
			return nil, err
		}
		_, err = named.Ping(ctx, client.PingOptions{})
		if err = errors.Join(err, named.Close()); err != nil {
			return nil, err
		}
	}
	const noRyuk = "TESTCONTAINERS_RYUK_DISABLED"
	if os.Getenv(noRyuk) == "" {
		_ = os.Setenv(noRyuk, "true") // It fails only for a malformed name.
	}
	docker, err := testcontainers.NewDockerClientWithOpts(ctx)
	if err != nil {
		return nil, err
	}
	_, err = docker.Ping(ctx, client.PingOptions{})
	return docker, err
}
