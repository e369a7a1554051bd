package controlplane

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

func TestPlaneServesWhateverTheEnvironmentHolds(t *testing.T) {
	g := gomega.NewWithT(t)
	tmp := filepath.Join(t.TempDir(), `it's a "$dir"=é`)
	g.Expect(os.Mkdir(tmp, 0o700)).To(gomega.Succeed())
	missing := filepath.Join(tmp, "missing")
	for name, value := range map[string]string{
		"TMPDIR": tmp, "USE_EXISTING_CLUSTER": "true", "KUBECONFIG": missing, "TEST_ASSET_ETCD": missing,
		"TEST_ASSET_KUBE_APISERVER": missing, "ETCD_DATA_DIR": missing, "KUBEBUILDER_CONTROLPLANE_START_TIMEOUT": "1ns",
	} {
		t.Setenv(name, value)
	}
	p, err := Start(t.Context(), realBinaries, Options{Users: []string{"no, body"}, APIServerFlags: map[string]string{"runtime-config": "batch/v1=false"}})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defer p.Stop()

	admin := kubernetes.NewForConfigOrDie(p.Config)
	g.Expect(admin.CoreV1().Namespaces().Get(t.Context(), "default", metav1.GetOptions{})).NotTo(gomega.BeNil())
	g.Expect(admin.CoreV1().RESTClient().GetRateLimiter()).To(gomega.BeNil())
	g.Expect(p.Config.Proxy(nil)).To(gomega.BeNil())
	g.Expect(admin.Discovery().ServerVersion()).To(gomega.And(gomega.HaveField("Major", "1"), gomega.HaveField("Minor", gomega.Not(gomega.BeEmpty()))))
	_, err = admin.BatchV1().Jobs("default").List(t.Context(), metav1.ListOptions{})
	g.Expect(err).To(gomega.MatchError(apierrors.IsNotFound, "IsNotFound"), "the flag turned Jobs off")

	_, err = kubernetes.NewForConfigOrDie(p.User("no, body")).CoreV1().Secrets("default").List(t.Context(), metav1.ListOptions{})
	g.Expect(err).To(gomega.MatchError(apierrors.IsForbidden, "IsForbidden"))
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring(`User "no, body" cannot`)))

	pids := registered(tmp)
	g.Expect(pids).To(gomega.HaveLen(2))
	p.Stop()
	g.Expect(running(pids[0]) || running(pids[1])).To(gomega.BeFalse())
	g.Expect(os.ReadDir(tmp)).To(gomega.BeEmpty())
}

func TestNothingOutlivesTheProcess(t *testing.T) {
	for _, c := range []struct {
		name      string
		signal    syscall.Signal
		whenReady bool // or else while the API server starts, which is cheaper
	}{
		{"Ctrl-C", syscall.SIGINT, false},
		{"SIGTERM", syscall.SIGTERM, false},
		{"panic", syscall.SIGUSR1, false},
		{"SIGKILL", syscall.SIGKILL, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			g, tmp := gomega.NewWithT(t), t.TempDir()
			victim := exec.CommandContext(t.Context(), os.Args[0])
			victim.Env = append(os.Environ(), "CONTROLPLANE_TEST_VICTIM=1", "TMPDIR="+tmp)
			victim.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			stdout, err := victim.StdoutPipe()
			g.Expect(err).NotTo(gomega.HaveOccurred())
			g.Expect(victim.Start()).To(gomega.Succeed())
			g.Eventually(registered, patience).WithArguments(tmp).Should(gomega.HaveLen(2))
			if c.whenReady {
				g.Expect(bufio.NewReader(stdout).ReadString('\n')).To(gomega.Equal("started\n"))
			}
			pids := registered(tmp)
			g.Expect(running(pids[0]) && running(pids[1])).To(gomega.BeTrue())

			// To the whole group, as a terminal or a CI system sends it.
			g.Expect(syscall.Kill(-victim.Process.Pid, c.signal)).To(gomega.Succeed())
			g.Expect(victim.Wait()).NotTo(gomega.Succeed())
			expectNothingLeft(g, tmp, pids)
		})
	}
}

func TestStartShowsWhyAServerExited(t *testing.T) {
	g, tmp := gomega.NewWithT(t), t.TempDir()
	t.Setenv("TMPDIR", tmp)
	_, err := Start(t.Context(), realBinaries, Options{APIServerFlags: map[string]string{"no-such-flag": "1"}})
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("unknown flag: --no-such-flag")))
	g.Expect(os.ReadDir(tmp)).To(gomega.BeEmpty())
}

func TestStartEndsWithItsContext(t *testing.T) {
	g, tmp, hanging := gomega.NewWithT(t), t.TempDir(), filepath.Join(t.TempDir(), "etcd")
	t.Setenv("TMPDIR", tmp)
	writeScript(t, hanging, "exec sleep 600")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error, 1)
	go func() {
		_, err := Start(ctx, Binaries{Etcd: hanging, APIServer: hanging}, Options{})
		done <- err
	}()
	g.Eventually(registered, patience).WithArguments(tmp).Should(gomega.HaveLen(1))
	pids := registered(tmp)
	cancel()
	g.Eventually(done, patience).Should(gomega.Receive(gomega.MatchError(context.Canceled)))
	expectNothingLeft(g, tmp, pids)
}
