package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	ctrl "sigs.k8s.io/controller-runtime"
)

const (
	// patience only has to catch a hang.
	patience = 2 * time.Minute
	// beManager makes the test binary the manager.
	beManager = "MANAGER_TEST_PROCESS"
)

func TestMain(m *testing.M) {
	if os.Getenv(beManager) == "" {
		ctrl.SetLogger(logr.Discard())
		os.Exit(m.Run())
	}
	go func() {
		// Standard input closes when the test ends, however it ends.
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(3)
	}()
	main()
}

// process is a running manager.
type process struct {
	cmd             *exec.Cmd
	log             *gbytes.Buffer
	probes, metrics string
	exited          chan struct{}
}

// startManager gives it no environment but env, and no listeners but on loopback.
func startManager(t *testing.T, env []string, args ...string) *process {
	g := gomega.NewWithT(t)
	self, err := os.Executable()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	p := &process{log: gbytes.NewBuffer(), probes: freeAddress(t), metrics: freeAddress(t), exited: make(chan struct{})}
	p.cmd = exec.CommandContext(t.Context(), self, append(args, "--health-probe-bind-address="+p.probes, "--metrics-bind-address="+p.metrics)...)
	p.cmd.Env, p.cmd.Stderr = append([]string{beManager + "=1"}, env...), p.log
	g.Expect(p.cmd.StdinPipe()).Error().NotTo(gomega.HaveOccurred())
	g.Expect(p.cmd.Start()).To(gomega.Succeed())
	go func() {
		_ = p.cmd.Wait() // exitCode reports it.
		close(p.exited)
	}()
	t.Cleanup(func() {
		if <-p.exited; t.Failed() {
			t.Logf("manager %s:\n%s", strings.Join(args, " "), p.said())
		}
	})
	return p
}

func (p *process) said() string { return string(p.log.Contents()) }

func (p *process) exitCode(g gomega.Gomega) int {
	g.Eventually(p.exited).Should(gomega.BeClosed())
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) terminate(g gomega.Gomega) {
	g.Expect(p.cmd.Process.Signal(syscall.SIGTERM)).To(gomega.Succeed())
	g.Expect(p.exitCode(g)).To(gomega.BeZero())
	g.Expect(p.said()).NotTo(gomega.ContainSubstring("forbidden"))
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}

func get(t *testing.T, address string) (string, error) {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("http://%s", address), nil)
	if err != nil {
		return "", err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(resp.Body)
	return string(body), err
}
