package controlplane

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/seatrial/seatrial/internal/ports"
)

const loopback = ports.Loopback

// etcdSocket is cheaper than TCP. It is relative to the sandbox, whose own path may be too long for a socket.
const etcdSocket = "unix://etcd:0"

// Settings of a server's garbage collector.
const (
	frugalCollector = "GOGC=50"
	// Each write makes much garbage in the API server, beside the 100 to 150 MB that it keeps.
	roomyCollector = "GOGC=300 GOMEMLIMIT=450MiB"
)

// startTimeout only has to catch a hang: a server that exits is noticed at
// once, and one on a busy machine may take many times its usual 4 seconds.
const startTimeout = 5 * time.Minute

// Options adjust a control plane. The zero value works.
type Options struct {
	// APIServerFlags, named without dashes, are added to the defaults or replace them.
	APIServerFlags map[string]string
	// Users names those who may do only what RBAC grants them. Unset means that there is only the administrator.
	Users []string
	// Frugal is for a plane that is seldom busy. It trades speed for memory.
	Frugal bool
	// BeforeAPIServer runs once etcd serves. Unset means that nothing does.
	BeforeAPIServer func(etcdURL string) error
}

// Plane is a running etcd and API server, with no CRDs and no controllers.
type Plane struct {
	// Config is an administrator's, with no client-side rate limit and no proxy.
	Config *rest.Config
	// EtcdURL takes plain HTTP clients.
	EtcdURL string
	// Dir is a temporary folder that goes when the plane does.
	Dir string

	sandbox      *sandbox
	alive        context.Context
	died         context.CancelCauseFunc
	reservations []io.Closer
	output       output
	tokens       map[string]string

	mu      sync.Mutex // envtest's Stop is not safe for concurrent use
	envtest envtest.ControlPlane
}

// Start runs a control plane and waits until it serves. The context bounds the
// start alone: the plane lives until Stop, or until this process ends.
func Start(ctx context.Context, binaries Binaries, opts Options) (*Plane, error) {
	box, err := newSandbox(os.TempDir(), "seatrial-")
	if err != nil {
		return nil, fmt.Errorf("starting the control plane: %w", err)
	}
	p := &Plane{Dir: box.dir, sandbox: box}
	p.alive, p.died = context.WithCancelCause(context.Background())
	// envtest takes no context, but gives up as soon as its process dies.
	disarm := context.AfterFunc(ctx, box.close)
	err = p.start(ctx, binaries, opts)
	if !disarm() {
		p.Stop()
		return nil, context.Cause(ctx)
	}
	if err != nil {
		p.Stop()
		return nil, fmt.Errorf("starting the control plane: %w%s", err, p.output.tail())
	}
	return p, nil
}

// start drives envtest's ControlPlane and not its Environment, which is the part
// that reads USE_EXISTING_CLUSTER, KUBECONFIG and TEST_ASSET_*.
func (p *Plane) start(ctx context.Context, binaries Binaries, opts Options) (err error) {
	if p.envtest.Etcd, err = p.etcd(binaries.Etcd); err != nil {
		return err
	}
	if p.envtest.APIServer, err = p.apiServer(binaries.APIServer, opts); err != nil {
		return err
	}
	if err := p.launch(etcdName, p.envtest.Etcd.Start, &p.envtest.Etcd.Out, &p.envtest.Etcd.Err); err != nil {
		return err
	}
	p.EtcdURL, p.envtest.APIServer.EtcdURL = p.envtest.Etcd.URL.String(), p.envtest.Etcd.URL
	if opts.BeforeAPIServer != nil {
		if err := opts.BeforeAPIServer(p.EtcdURL); err != nil {
			return err
		}
	}
	if err := p.launch(apiServerName, p.envtest.APIServer.Start, &p.envtest.APIServer.Out, &p.envtest.APIServer.Err); err != nil {
		return err
	}
	p.Config = p.User(administrator)
	return p.awaitReady(ctx)
}

func (p *Plane) etcd(binary string) (*envtest.Etcd, error) {
	path, port, err := p.prepare(etcdName, binary, frugalCollector)
	if err != nil {
		return nil, err
	}
	etcd := &envtest.Etcd{
		Path: path, DataDir: p.sandbox.path("data"), StartTimeout: startTimeout,
		URL: &url.URL{Scheme: "http", Host: net.JoinHostPort(loopback, port)},
	}
	etcd.Configure().
		Set("listen-client-urls", etcd.URL.String()+","+etcdSocket).
		Set("listen-peer-urls", "http://"+loopback+":0").
		// Nothing needs to reach the disk soon, or at all.
		Set("unsafe-no-fsync", "true").Set("backend-batch-interval", "1s").
		// A lone member still waits out an election timeout before it serves.
		Set("heartbeat-interval", "20").Set("election-timeout", "100").
		// Its log of writes would otherwise fill memory and the disk.
		Set("snapshot-count", "2000").Set("max-wals", "1").
		Set("log-level", "error")
	return etcd, nil
}

func (p *Plane) apiServer(binary string, opts Options) (*envtest.APIServer, error) {
	collector := roomyCollector
	if opts.Frugal {
		collector = frugalCollector
	}
	path, port, err := p.prepare(apiServerName, binary, collector)
	if err != nil {
		return nil, err
	}
	tokens, err := p.issueTokens(opts.Users)
	if err != nil {
		return nil, err
	}
	server := &envtest.APIServer{Path: path, CertDir: p.Dir, StartTimeout: startTimeout}
	server.ListenAddr = envtest.ListenAddr{Address: loopback, Port: port}
	// Left alone it looks for a default route to advertise, and fails on a machine
	// with none. Loopback may be advertised only if no Endpoints are kept for it.
	server.Configure().Set("advertise-address", loopback).Set("endpoint-reconciler-type", "none")
	server.Configure().Set("etcd-servers", etcdSocket).Set("token-auth-file", tokens)
	for name, value := range opts.APIServerFlags {
		server.Configure().Set(name, value)
	}
	return server, nil
}

// prepare gives a server its launcher and its port.
func (p *Plane) prepare(name, binary, collector string) (path, port string, err error) {
	port, reservation, err := ports.Reserve()
	if err != nil {
		return "", "", err
	}
	p.reservations = append(p.reservations, reservation)
	path, err = p.sandbox.launcher(name, binary, collector)
	return path, port, err
}

// awaitReady waits for readiness and the default namespace. envtest waits only until the API server is healthy.
func (p *Plane) awaitReady(ctx context.Context) error {
	client, err := rest.HTTPClientFor(p.Config)
	if err != nil {
		return err
	}
	defer client.CloseIdleConnections()
	for _, path := range []string{"readyz", "api/v1/namespaces/default"} {
		err := wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, startTimeout, true, func(ctx context.Context) (bool, error) {
			request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.Config.Host+path, nil)
			if err != nil {
				return false, err
			}
			reply, err := client.Do(request)
			if err != nil {
				return false, err
			}
			return reply.StatusCode == http.StatusOK, reply.Body.Close()
		})
		if err != nil {
			return fmt.Errorf("waiting for /%s: %w", path, err)
		}
	}
	return nil
}

// Stop kills both servers and removes Dir. It may be called more than once.
func (p *Plane) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sandbox.close()
	// They are dead, or nearly; this waits until they are reaped.
	_ = p.envtest.Stop()
	for _, reservation := range p.reservations {
		_ = reservation.Close()
	}
}
