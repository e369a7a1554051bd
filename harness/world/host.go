package world

import (
	"context"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/seatrial/seatrial/harness/controlplane"
	"github.com/seatrial/seatrial/harness/internal/apiserver"
	"github.com/seatrial/seatrial/harness/internal/capi"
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
	api          *apiserver.Server
	users        map[string]*apiserver.User
	stopWebhooks func()
}

// Start starts a control plane.
func (b *Blueprint) Start(ctx context.Context, binaries controlplane.Binaries) (*Host, error) {
	SilenceLibraries()
	api, err := apiserver.Start(ctx, binaries, b.scheme, b.crds)
	if err != nil {
		return nil, err
	}
	h := &Host{blueprint: b, api: api, users: map[string]*apiserver.User{}}
	// Each family has a user of its own, so that one's role cannot cover for another's.
	for _, family := range b.families {
		if h.users[family.Name], err = api.AddUser(ctx, "operator-"+family.Name, family.rules); err != nil {
			api.Stop()
			return nil, err
		}
	}
	if h.stopWebhooks, err = capi.ServeWebhooks(ctx, api); err != nil {
		api.Stop()
		return nil, err
	}
	return h, nil
}

// Stop ends the control plane.
func (h *Host) Stop() {
	h.api.Stop()
	h.stopWebhooks()
}
