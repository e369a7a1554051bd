// Package supervisor runs a program in a child of itself, so that a crash can be
// reported as one.
//
// No code can recover a panic in another goroutine, or a fatal error. Go then
// prints every stack and exits with 2, which for us means bad input.
package supervisor

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/seatrial/seatrial/internal/kube/batch"
)

const childVariable = "SEATRIAL_SUPERVISED"

// The child's descriptor 2 is where the runtime writes a crash, and goes to the
// parent. These two follow it.
const stderrFD, lifelineFD = 3, 4

// orderly is added to the child's exit code, to tell it from the runtime's and
// from a library's call of os.Exit.
const orderly = 100

// grace is how long the child has to finish after a signal.
const grace = 30 * time.Second

// Run calls program in a child process and gives the code to exit with: the
// program's own, from 0 to 9; crashed; or 128 plus the signal that ended it.
func Run(program func() int, crashed int) int {
	if os.Getenv(childVariable) != "" {
		becomeChild()
		return orderly + program()
	}
	var dump bytes.Buffer
	state, received, err := runChild(&dump)
	if err != nil {
		fmt.Fprintln(os.Stderr, "seatrial:", err)
		return crashed
	}
	code := state.ExitCode() - orderly
	switch killedBy := state.Sys().(syscall.WaitStatus).Signal(); {
	case code >= 0 && code <= 9:
		_, _ = dump.WriteTo(os.Stderr)
		if received == 0 || code != crashed {
			return code
		}
		return 128 + int(received)
	case killedBy == syscall.SIGINT, killedBy == syscall.SIGTERM, killedBy == syscall.SIGHUP, killedBy == syscall.SIGPIPE:
		return 128 + int(killedBy)
	case killedBy == syscall.SIGKILL && received != 0:
		return 128 + int(received)
	}
	fmt.Fprint(os.Stderr, describeCrash(state, dump.String()))
	return crashed
}

func becomeChild() {
	_ = os.Unsetenv(childVariable)
	syscall.CloseOnExec(stderrFD)
	syscall.CloseOnExec(lifelineFD)
	runtimeStderr, os.Stderr = os.Stderr, os.NewFile(stderrFD, "stderr")
	go func() {
		// This ends only if the parent is killed.
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline"))
		os.Exit(1)
	}()
}

// runtimeStderr keeps the garbage collector from closing descriptor 2.
var runtimeStderr *os.File //nolint:unused // Being referenced is its whole job.

// runChild passes signals on, and gives the last one.
func runChild(dump io.Writer) (state *os.ProcessState, received syscall.Signal, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, 0, err
	}
	lifeline, held, err := os.Pipe()
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = errors.Join(lifeline.Close(), held.Close()) }()
	child := &exec.Cmd{
		Path: self, Args: os.Args, Env: append(os.Environ(), childVariable+"=1"),
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: dump, ExtraFiles: []*os.File{os.Stderr, lifeline},
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT)
	if err := batch.Start(child.Start); err != nil {
		return nil, 0, err
	}
	done := make(chan error)
	go func() { done <- child.Wait() }()
	for {
		select {
		case s := <-signals:
			received = s.(syscall.Signal)
			_ = child.Process.Signal(s)
			time.AfterFunc(grace, func() { _ = child.Process.Kill() })
		case err := <-done:
			if child.ProcessState == nil {
				return nil, 0, err
			}
			return child.ProcessState, received, nil
		}
	}
}

// describeCrash gives the cause in a line, and keeps the stacks in a file.
func describeCrash(state *os.ProcessState, dump string) string {
	cause, _, _ := strings.Cut(strings.TrimSpace(dump), "\n")
	if cause == "" {
		return fmt.Sprintf("seatrial: ended unexpectedly (%v)\n", state)
	}
	text := fmt.Sprintf("seatrial: internal error: %s\nThis is a bug in Seatrial, and no verdict on a scenario.\n", strings.TrimPrefix(cause, "panic: "))
	if os.Getenv("GOTRACEBACK") != "" {
		return text + dump
	}
	cache, err := os.UserCacheDir()
	file := filepath.Join(cache, "seatrial", "last-crash.txt")
	if err != nil || os.MkdirAll(filepath.Dir(file), 0o755) != nil || os.WriteFile(file, []byte(dump), 0o600) != nil {
		return text + "For the details to report, run again with GOTRACEBACK=all.\n"
	}
	return text + "The details to report are in " + file + "\n"
}
