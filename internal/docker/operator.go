package docker

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/moby/moby/api/pkg/stdcopy"
	"github.com/moby/moby/client"
	"github.com/testcontainers/testcontainers-go"

	"github.com/seatrial/seatrial/internal/driver/process"
)

// operator is an operator's container, as a process.Process.
type operator struct {
	*Container
	pid  int
	wait func() string
}

// Launch is the process.Launcher for a profile with an image.
func Launch(ctx context.Context, launch process.Launch) (process.Process, error) {
	home, err := archive(launch.Home)
	if err != nil {
		return nil, err
	}
	c, err := Start(ctx, testcontainers.ContainerRequest{Image: launch.Profile.Image, Cmd: launch.Args, Env: launch.Env}, home)
	if err != nil {
		return nil, err
	}
	state, err := c.container.State(ctx)
	if err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return &operator{Container: c, pid: state.Pid, wait: sync.OnceValue(func() string {
		_, _ = stdcopy.StdCopy(launch.Log, launch.Log, c.Log) // However the log ends, the wait says why.
		waiting := c.docker.ContainerWait(context.Background(), c.container.GetContainerID(), client.ContainerWaitOptions{})
		select {
		case result := <-waiting.Result:
			return fmt.Sprintf("exit status %d", result.StatusCode)
		case err := <-waiting.Error:
			return err.Error()
		}
	})}, nil
}

func (o *operator) PID() int     { return o.pid }
func (o *operator) Wait() string { return o.wait() }

func (o *operator) Kill() {
	// One that has ended cannot be killed. Removing it goes by force in any case.
	if _, err := o.docker.ContainerKill(context.Background(), o.container.GetContainerID(), client.ContainerKillOptions{}); err == nil {
		o.wait()
	}
	_ = o.Remove() // If this fails, the watchdog tries again at the end.
}

// archive packs a folder under its whole path, open to whichever user the image runs as.
func archive(folder string) (io.Reader, error) {
	var packed bytes.Buffer
	writer := tar.NewWriter(&packed)
	add := func(path string, kind byte, content []byte) error {
		err := writer.WriteHeader(&tar.Header{Name: strings.TrimPrefix(path, "/"), Typeflag: kind, Mode: 0o777, Size: int64(len(content))})
		if err == nil {
			_, err = writer.Write(content)
		}
		return err
	}
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return errors.Join(err, add(path, tar.TypeDir, nil))
		}
		content, err := os.ReadFile(path)
		return errors.Join(err, add(path, tar.TypeReg, content))
	})
	return &packed, errors.Join(err, writer.Close())
}
