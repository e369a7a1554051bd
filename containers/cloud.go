package containers

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/moby/moby/api/types/container"
	"github.com/testcontainers/testcontainers-go"

	"github.com/seatrial/seatrial/internal/docker"
)

// CloudImage is the name under which "make images" builds the fake cloud.
const CloudImage = "seatrial-cloud:dev"

// ErrNoDocker is wrapped by every error that comes of having no Docker daemon to talk to.
var ErrNoDocker = docker.ErrNoDocker

// Cloud is the fake clouds in a container of their own.
type Cloud struct {
	// URL is on loopback. It serves every vendor's API, and the control API below /seatrial/.
	URL string
	// Env holds the variables that point the vendors' SDKs at it, with credentials that it accepts.
	Env map[string]string

	container *docker.Container
}

var exported = regexp.MustCompile(`(?m)^export (\w+)='((?:[^']|'\\'')*)'$`)

// StartCloud starts an empty fake cloud from an image such as CloudImage, on a free port, and returns once it
// serves. The context bounds the start alone: call Close when done.
func StartCloud(ctx context.Context, image string) (*Cloud, error) {
	c, err := docker.Start(ctx, testcontainers.ContainerRequest{
		Image: image, Cmd: []string{"--listen=127.0.0.1:0"},
		// A terminal keeps the variables, on standard output, ahead of the line that follows them on standard error.
		ConfigModifier: func(config *container.Config) { config.Tty = true },
	}, nil)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = c.Log.Close() })()
	said, serving := readUntil(c.Log, "Serving the fake clouds")
	if !serving {
		return nil, errors.Join(fmt.Errorf("%s did not start to serve; it said: %s", image, said), ctx.Err(), c.Remove())
	}
	cloud := &Cloud{Env: map[string]string{}, container: c}
	for _, found := range exported.FindAllStringSubmatch(said, -1) {
		cloud.Env[found[1]] = strings.ReplaceAll(found[2], `'\''`, "'")
	}
	cloud.URL = cloud.Env["SEATRIAL_CLOUD_URL"]
	return cloud, nil
}

// readUntil returns the lines before one that has a prefix, and whether there was one.
func readUntil(log io.Reader, prefix string) (before string, found bool) {
	var text strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); text.WriteString(lines.Text() + "\n") {
		if strings.HasPrefix(lines.Text(), prefix) {
			return text.String(), true
		}
	}
	return text.String(), false
}

// Close removes the container.
func (c *Cloud) Close() error { return c.container.Remove() }
