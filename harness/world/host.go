package world

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/seatrial/seatrial/internal/clusterapi/upstream"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/controlplane"
)

// SilenceLibraries keeps the libraries' process-wide loggers off the terminal.
// What controllers log goes to the trace.
var SilenceLibraries = sync.OnceFunc(func() {
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
})

// Host is a control plane on which worlds run, one at a time.
type Host struct {
	blueprint    *Blueprint
	binaries     controlplane.Binaries
	stopWebhooks []func()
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
	for _, serve := range []func(context.Context, *apiserver.Server) (func(), error){h.serveFamilyWebhooks, h.receiveOutside, upstream.ServeWebhooks} {
		stop, err := serve(ctx, home)
		if err != nil {
			h.Stop()
			return nil, err
		}
		h.stopWebhooks = append(h.stopWebhooks, stop)
	}
	return h, nil
}

func (h *Host) server(ctx context.Context, name string) (*apiserver.Server, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if running := h.servers[name]; running != nil {
		return running, nil
	}
	started, err := apiserver.Start(ctx, h.binaries, h.blueprint.scheme, h.blueprint.sites[name].Options)
	if err != nil {
		return nil, err
	}
	h.servers[name] = started
	return started, nil
}

// Stop ends the control planes.
func (h *Host) Stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.servers {
		s.Stop()
	}
	for _, stop := range h.stopWebhooks {
		stop()
	}
}
