package docker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os/exec"
	"syscall"

	"github.com/moby/moby/api/types/container"
	"github.com/moby/moby/api/types/network"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"
)

// label marks the containers that this package makes.
const label = "dev.seatrial.container"

// Container is a container on this machine's network, with its log from the beginning.
type Container struct {
	container testcontainers.Container
	docker    client.APIClient
	Log       io.ReadCloser
	// watchdog removes the container if this process is killed, where there is a docker command.
	watchdog *exec.Cmd
}

// Start starts a container. It copies files in first, if there are any. They are a tar archive, unpacked at the root.
func Start(ctx context.Context, request testcontainers.ContainerRequest, files io.Reader) (_ *Container, err error) {
	c := &Container{}
	if c.docker, err = connect(ctx, request.Image); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("starting a container of %s: %w", request.Image, err), c.Remove())
		}
	}()
	request.Labels = map[string]string{label: "true"}
	// Forwarding ports the other way, from the container to this machine, would pull an image.
	request.HostConfigModifier = func(config *container.HostConfig) { config.NetworkMode = network.NetworkHost }
	// A creation that is cut short would leave a container whose ID nobody has.
	c.container, err = testcontainers.GenericContainer(context.WithoutCancel(ctx), testcontainers.GenericContainerRequest{
		ContainerRequest: request, Logger: log.New(io.Discard, "", 0),
	})
	if err != nil {
		return nil, err
	}
	if err := c.startWatchdog(); err != nil {
		return nil, err
	}
	if files != nil {
		if _, err := c.docker.CopyToContainer(ctx, c.container.GetContainerID(), client.CopyToContainerOptions{DestinationPath: "/", Content: files}); err != nil {
			return nil, err
		}
	}
	if err := c.container.Start(ctx); err != nil {
		return nil, err
	}
	c.Log, err = c.docker.ContainerLogs(context.WithoutCancel(ctx), c.container.GetContainerID(), client.ContainerLogsOptions{ShowStdout: true, ShowStderr: true, Follow: true})
	return c, err
}

func (c *Container) startWatchdog() error {
	watchdog := exec.Command("/bin/sh", "-c", `read -r _; exec docker rm --force --volumes "$0"`, c.container.GetContainerID())
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := watchdog.StdinPipe(); err != nil {
		return err
	}
	if err := watchdog.Start(); err != nil {
		return err
	}
	c.watchdog = watchdog
	return nil
}

// Remove removes the container, by force if it still runs.
func (c *Container) Remove() error {
	err := testcontainers.TerminateContainer(c.container, testcontainers.StopTimeout(0))
	if c.Log != nil {
		_ = c.Log.Close()
	}
	if c.watchdog != nil && err == nil {
		_ = c.watchdog.Process.Kill()
		_ = c.watchdog.Wait()
	}
	return errors.Join(err, c.docker.Close())
}
