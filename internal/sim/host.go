package sim

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/seatrial/seatrial/internal/clusterapi/upstream"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/controlplane"
	"github.com/seatrial/seatrial/internal/kube/webhooks"
)

// SilenceLibraries keeps the libraries' process-wide loggers off the terminal.
// What controllers log goes to the trace.
var SilenceLibraries = sync.OnceFunc(func() {
	ctrllog.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
})

// Host is a control plane on which worlds run, one at a time.
type Host struct {
	blueprint    *Blueprint
	binaries     controlplane.Binaries
	stopWebhooks func()
	// world is the latest to have begun.
	world atomic.Pointer[World]

	mu sync.Mutex
	// servers holds the API servers that have been needed so far, by the name of their site.
	servers map[string]*apiserver.Server
}

// Start starts a control plane.
func (b *Blueprint) Start(ctx context.Context, binaries controlplane.Binaries) (*Host, error) {
	SilenceLibraries()
	h := &Host{blueprint: b, binaries: binaries, servers: map[string]*apiserver.Server{}}
	home, err := h.server(ctx, "")
	if err != nil {
		return nil, err
	}
	if err := h.serveWebhooks(ctx, home); err != nil {
		h.Stop()
		return nil, err
	}
	return h, nil
}

func (h *Host) serveWebhooks(ctx context.Context, home *apiserver.Server) error {
	core, errCore := upstream.Webhooks(home)
	kubeadm, errKubeadm := h.blueprint.kubeadmWebhooks(home)
	operators, errOperators := h.blueprint.Operator.Prepare(ctx, home)
	if err := errors.Join(errCore, errKubeadm, errOperators); err != nil {
		return err
	}
	operators.Name = "operator"
	operators.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The operator's webhook may log, call the cloud, or answer from what it remembers.
		home.NoteOutsideInput()
		h.askOperator(w, r)
	})
	stop, err := webhooks.Serve(ctx, home, core, kubeadm, operators)
	h.stopWebhooks = stop
	return err
}

// askOperator passes an admission request to the driver of the running scenario.
func (h *Host) askOperator(w http.ResponseWriter, r *http.Request) {
	running := h.world.Load()
	if running == nil {
		webhooks.AdmitAll.ServeHTTP(w, r)
		return
	}
	running.Operator.Driver.ServeHTTP(w, r)
}

// server returns an API server, and first starts it if need be.
func (h *Host) server(ctx context.Context, site string) (*apiserver.Server, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if running := h.servers[site]; running != nil {
		return running, nil
	}
	options := h.blueprint.sites[site]
	if options == nil {
		return nil, fmt.Errorf("there is no %s cluster", site)
	}
	started, err := apiserver.Start(ctx, h.binaries, h.blueprint.Scheme, *options)
	if err != nil {
		return nil, err
	}
	h.servers[site] = started
	return started, nil
}

// Stop ends the control planes.
func (h *Host) Stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.servers {
		s.Stop()
	}
	if h.stopWebhooks != nil {
		h.stopWebhooks()
	}
}
