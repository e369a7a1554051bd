package supervisor

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onsi/gomega"
)

const crashed = 3

var programs = map[string]func() int{
	"bad input": func() int {
		fmt.Fprintln(os.Stderr, "no such step")
		return 2
	},
	"panic": func() int {
		go panic("boom")
		time.Sleep(time.Hour)
		return 0
	},
	"stray exit": func() int {
		syscall.Exit(0)
		return 0
	},
	"tidy": func() int {
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
		fmt.Println("waiting")
		<-signals
		fmt.Println("tidied")
		return crashed
	},
}

func TestMain(m *testing.M) {
	if program, ok := programs[os.Getenv("SUPERVISOR_TEST_PROGRAM")]; ok {
		os.Exit(Run(program, crashed))
	}
	m.Run()
}

func command(t *testing.T, program string) (cmd *exec.Cmd, stderr *strings.Builder) {
	home, stderr := t.TempDir(), &strings.Builder{}
	cmd = exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "SUPERVISOR_TEST_PROGRAM="+program, "GOTRACEBACK=", "HOME="+home, "XDG_CACHE_HOME="+home)
	cmd.Stderr = stderr
	return cmd, stderr
}

func TestExitCodes(t *testing.T) {
	for _, c := range []struct {
		program, says string
		code          int
	}{
		{"bad input", "no such step\n", 2},
		{"panic", "seatrial: internal error: boom\n", crashed},
		{"stray exit", "seatrial: ended unexpectedly (exit status 0)\n", crashed},
	} {
		t.Run(c.program, func(t *testing.T) {
			g := gomega.NewWithT(t)
			cmd, stderr := command(t, c.program)
			g.Expect(cmd.Run()).NotTo(gomega.Succeed())
			g.Expect(cmd.ProcessState.ExitCode()).To(gomega.Equal(c.code))
			g.Expect(stderr.String()).To(gomega.HavePrefix(c.says))
			g.Expect(stderr.String()).NotTo(gomega.ContainSubstring("goroutine"))
			if c.program == "panic" {
				_, file, _ := strings.Cut(strings.TrimSpace(stderr.String()), " are in ")
				g.Expect(os.ReadFile(filepath.Clean(file))).To(gomega.ContainSubstring("goroutine"))
			}
		})
	}
}

func TestSignals(t *testing.T) {
	for _, c := range []struct {
		signal syscall.Signal
		rest   string
		code   int
	}{
		{syscall.SIGINT, "tidied\n", 130},
		{syscall.SIGTERM, "tidied\n", 143},
		{syscall.SIGKILL, "", -1},
	} {
		t.Run(c.signal.String(), func(t *testing.T) {
			g := gomega.NewWithT(t)
			cmd, _ := command(t, "tidy")
			pipe, err := cmd.StdoutPipe()
			g.Expect(err).NotTo(gomega.HaveOccurred())
			g.Expect(cmd.Start()).To(gomega.Succeed())
			stdout := bufio.NewReader(pipe)
			g.Expect(stdout.ReadString('\n')).To(gomega.Equal("waiting\n"))
			g.Expect(cmd.Process.Signal(c.signal)).To(gomega.Succeed())
			// The pipe ends only once the child has gone too.
			g.Expect(io.ReadAll(stdout)).To(gomega.BeEquivalentTo(c.rest))
			g.Expect(cmd.Wait()).NotTo(gomega.Succeed())
			g.Expect(cmd.ProcessState.ExitCode()).To(gomega.Equal(c.code))
		})
	}
}
