package controlplane

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
)

// sandbox is a temporary folder and the processes started in it. A watchdog
// process ends them and removes the folder when its input closes, which the
// kernel sees to even after a panic or SIGKILL, when no code of ours runs.
type sandbox struct {
	dir      string
	watchdog *exec.Cmd
	// input is the watchdog's standard input.
	input io.Closer
	once  sync.Once
}

// Each process leads a process group, and before it starts work it registers by
// creating a file in the folder pids. The watchdog renames that folder before it
// reads it, so a process that comes late is either killed or sees that it must not start.
const (
	registerScript = `: >"pids/$$" && [ -d pids ]`
	watchdogScript = `trap '' HUP INT TERM
PATH=$PATH:/usr/bin:/bin
read -r _
mv "$1/pids" "$1/closed"
for p in "$1"/closed/*; do kill -s KILL -- "-${p##*/}"; done
rm -rf "$1"`
)

func newSandbox(parent, prefix string) (*sandbox, error) {
	dir, err := filepath.Abs(filepath.Join(parent, prefix+rand.Text()[:12]))
	if err != nil {
		return nil, err
	}
	// The watchdog comes first, so that the folder is never unwatched.
	s := &sandbox{dir: dir, watchdog: exec.Command("/bin/sh", "-c", watchdogScript, "seatrial-watchdog", dir)}
	s.watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if s.input, err = s.watchdog.StdinPipe(); err != nil {
		return nil, err
	}
	if err := s.watchdog.Start(); err != nil {
		return nil, fmt.Errorf("starting the watchdog: %w", err)
	}
	for _, name := range []string{"", "pids", "bin"} {
		if err := os.Mkdir(s.path(name), 0o700); err != nil {
			s.close()
			return nil, err
		}
	}
	return s, nil
}

func (s *sandbox) path(name string) string { return filepath.Join(s.dir, name) }

// close kills the processes and removes the folder.
func (s *sandbox) close() {
	s.once.Do(func() {
		_ = s.input.Close()
		_ = s.watchdog.Wait()
	})
	// For what this process wrote while the watchdog was at work.
	_ = os.RemoveAll(s.dir)
}

// launcherScript runs the binary without our environment, where ETCD_* and proxy
// variables would change it. envtest first runs it with --help to learn its flags,
// which is skipped, since we name the flags ourselves. Only one request is under
// way at a time, so a second thread would cost wake-ups and gain nothing.
func launcherScript(collector string) string {
	return `#!/bin/sh
[ "$1" = --help ] && exit 0
cd "${0%/*}" && ` + registerScript + ` && exec /usr/bin/env -i GOMAXPROCS=1 ` + collector + ` "bin/${0##*/}" "$@"
`
}

// launcher writes a program that runs binary in the sandbox, for envtest to
// start, which gives it a process group. collector holds the settings of its garbage collector.
func (s *sandbox) launcher(name, binary, collector string) (string, error) {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return "", err
	}
	if err := os.Symlink(binary, s.path("bin/"+name)); err != nil {
		return "", err
	}
	// A fork while the file is open for writing would make it "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return s.path(name), os.WriteFile(s.path(name), []byte(launcherScript(collector)), 0o700)
}

// run runs a command in the sandbox to its end, with env added to the environment.
func (s *sandbox) run(ctx context.Context, env []string, stdout, stderr io.Writer, command ...string) error {
	cmd := exec.CommandContext(ctx, "/bin/sh", append([]string{"-c", registerScript + ` && exec "$@"`, "sh"}, command...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.dir, stdout, stderr
	cmd.Env = append(cmd.Environ(), env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	// Its process ID may be reused, and the watchdog must not kill whoever gets it.
	defer func() { _ = os.Remove(s.path("pids/" + strconv.Itoa(cmd.Process.Pid))) }()
	return cmd.Wait()
}
