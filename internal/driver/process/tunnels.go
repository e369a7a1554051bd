package process

import (
	"net/http"
	"strings"

	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/workloadproxy"
	"github.com/seatrial/seatrial/internal/trace"
)

// tunnels are the operator's way to the workload clusters. They outlast a restart, since the kubeconfigs name them.
type tunnels struct {
	*workloadproxy.Proxy
	parts driver.Parts
	inbox *inbox
	// seen is how much of the trace follow has read.
	seen int
}

func newTunnels(parts driver.Parts, requests *inbox) *tunnels {
	t := &tunnels{parts: parts, inbox: requests}
	t.Proxy = workloadproxy.New(parts.Context, workloadproxy.Options{Workloads: parts.Workloads, Actor: trace.Operator, InWorld: t.inWorld})
	parts.Workloads.UseProxy(t.URL)
	return t
}

func (t *tunnels) inWorld(r *http.Request, work func()) {
	run := t.inbox.running.Load()
	if run == nil {
		return
	}
	// No workload cluster calls a webhook, so any request can be served while the world waits for one.
	t.inbox.do(r.Context(), run, t.inbox.lookups, func() {
		// Renewing a lease is no sign of work.
		if !strings.Contains(r.URL.Path, "/leases") {
			t.inbox.markActive()
		}
		work()
	})
}

// follow keeps the operator from counting as idle just after a change that it may be watching for.
func (t *tunnels) follow() {
	from := t.seen
	t.seen = t.parts.Trace.Len()
	changed := t.parts.Trace.HasSince(from, func(e *trace.Entry) bool { return e.Workload != "" && e.Object.Kind != leaseKind })
	if changed && t.IsWatched() {
		t.inbox.markActive()
	}
}
