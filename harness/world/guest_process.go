package world

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/seatrial/seatrial/internal/outside"
	"github.com/seatrial/seatrial/internal/ports"
	"github.com/seatrial/seatrial/internal/profile"
)

// certFolder is where controller-runtime looks under TMPDIR, for an operator that cannot be told.
const certFolder = "k8s-webhook-server/serving-certs"

// incarnation is the operator from one start until it is killed.
type incarnation struct {
	process profile.Process
	began   time.Time
	// ctx ends with it, and with that all its requests.
	ctx    context.Context
	cancel context.CancelFunc
	// proxy is its way to the API server. A later incarnation has another.
	proxy        *httptest.Server
	home         string
	reservations []io.Closer
	webhookPort  string
	watches      []*watch
	// changes counts those made while it runs, and lastShown is the watch that passed one on last.
	changes   int
	lastShown atomic.Pointer[watch]
	// up is set once it watches something and serves its webhooks.
	up atomic.Bool

	exited chan struct{}
	ending string
}

func (run *incarnation) hasExited() bool {
	select {
	case <-run.exited:
		return true
	default:
		return false
	}
}

func (g *guest) launch() (err error) {
	if g.access.url == "" {
		if g.access.url, g.access.credential, err = g.family.Outside.Access(g.members[g.family.Name]); err != nil {
			return err
		}
	}
	run := &incarnation{exited: make(chan struct{})}
	run.ctx, run.cancel = context.WithCancel(g.ctx)
	run.proxy = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { g.serveAPI(run, w, r) }))
	run.proxy.Config.ErrorLog = log.New(io.Discard, "", 0)
	run.proxy.Config.BaseContext = func(net.Listener) context.Context { return run.ctx }
	run.proxy.Start()
	g.running.Store(run)

	launch, err := g.prepareLaunch(run)
	if err != nil {
		return err
	}
	start := launch.Profile.Launcher
	if start == nil {
		start = outside.StartChild
	}
	if run.process, err = start(g.ctx, launch); err != nil {
		return err
	}
	run.began = time.Now()
	go func() {
		run.ending = run.process.Wait()
		_, _ = g.log.Write([]byte("\n")) // Its last line may lack one.
		close(run.exited)
	}()
	g.stir()
	return nil
}

func (g *guest) prepareLaunch(run *incarnation) (_ profile.Launch, err error) {
	p := g.family.Outside.Profile
	if run.home, err = os.MkdirTemp(g.server.Dir(), "operator-"); err != nil {
		return profile.Launch{}, err
	}
	const name = "seatrial"
	kubeconfig, certs := filepath.Join(run.home, "kubeconfig"), filepath.Join(run.home, certFolder)
	err = clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: run.proxy.URL}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, kubeconfig)
	freePort := func() string {
		port, reservation, failure := ports.Reserve()
		if err = errors.Join(err, failure); failure == nil {
			run.reservations = append(run.reservations, reservation)
		}
		return port
	}
	if run.webhookPort = freePort(); p.HasFixedPort() {
		run.webhookPort = strconv.Itoa(webhook.DefaultPort)
		err = errors.Join(err, requireFree(run.webhookPort))
	}
	if p.HasWebhooks() {
		err = errors.Join(err, writeServingCert(certs))
	}

	values := map[string]string{
		profile.Kubeconfig: kubeconfig, profile.CloudURL: g.access.url, profile.CloudToken: g.access.credential,
		profile.WebhookCertDir: certs, profile.WebhookPort: run.webhookPort,
	}
	value := func(variable string) string {
		if variable == profile.FreePort {
			return freePort()
		}
		return values[variable]
	}
	// Left unset, each of these has a default that leads to the user's own files, cluster or network.
	launch := profile.Launch{Profile: p, Home: run.home, Log: g.log, Env: map[string]string{
		"HOME": run.home, "TMPDIR": run.home, "KUBECONFIG": kubeconfig,
		"HTTP_PROXY": run.proxy.URL, "HTTPS_PROXY": run.proxy.URL, "NO_PROXY": ports.Loopback,
	}}
	for _, arg := range p.Args {
		launch.Args = append(launch.Args, profile.Expand(arg, value))
	}
	for name, text := range p.Env {
		launch.Env[name] = profile.Expand(text, value)
	}
	return launch, err
}

// requireFree keeps admission requests from going to some other program.
func requireFree(port string) error {
	listener, err := net.Listen("tcp", net.JoinHostPort(ports.Loopback, port))
	if err != nil {
		return fmt.Errorf("a profile that does not use ${%s} needs port %s for its webhooks: %w", profile.WebhookPort, port, err)
	}
	return listener.Close()
}

// kill ends the process, if there is one. Within a cloud call, it is dead before the call returns.
func (g *guest) kill() {
	if g == nil {
		return
	}
	run := g.running.Swap(nil)
	if run == nil {
		return
	}
	if run.process != nil {
		run.process.Kill()
		<-run.exited
	}
	run.cancel()
	g.waiting = nil
	// The server's own Close would wait for a request that this very visit may be part of.
	_ = run.proxy.Config.Close()
	for _, reservation := range run.reservations {
		_ = reservation.Close()
	}
	_ = os.RemoveAll(run.home) // What is left goes with the control plane.
}
