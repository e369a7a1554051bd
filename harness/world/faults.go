package world

import (
	"encoding/json"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/trace"
)

// Access is a sort of request to the API server.
type Access int

const (
	// Writes are all creates, updates, patches and deletes, those of status too.
	Writes Access = iota
	// StatusWrites are the writes to the status subresource.
	StatusWrites
	// Reads are the gets and lists within a reconcile, from the cache too.
	Reads
)

// APIFault makes the operator's requests fail, with no effect.
type APIFault struct {
	Kind   schema.GroupKind
	Access Access
	Status int
	// Skip is how many such requests to let through first.
	Skip int
	// Times is how often it fires. Unset means no limit.
	Times int
	// Until is the first instant at which it no longer fires. Unset means until RecoverAPI.
	Until time.Time
	// OnFire runs each time it does.
	OnFire func()

	seen, fired int
}

// Inject adds a fault. Of several that could fire, the first added does.
func (a *API) Inject(fault APIFault) { a.faults = append(a.faults, &fault) }

type tripwire struct {
	kind schema.GroupKind
	// skip is how many writes have yet to pass first.
	skip int
	do   func()
}

// AfterWrite runs a function once, when the operator has tried to write to a
// kind and has yet to see the reply. It first lets some such writes pass.
func (a *API) AfterWrite(kind schema.GroupKind, skip int, do func()) {
	a.tripwires = append(a.tripwires, &tripwire{kind, skip, do})
}

func (a *API) trip(write *trace.Entry) {
	for _, t := range a.tripwires {
		if t.kind == write.Object.GroupKind() {
			if t.skip--; t.skip == -1 {
				t.do()
			}
		}
	}
}

// RecoverAPI lifts every fault and lag, on every API server.
func (w *World) RecoverAPI() {
	for _, api := range w.apis {
		api.faults = nil
		clear(api.view.lags)
		api.view.catchUpFully()
	}
}

// refusal returns the error for a request, if a fault fires on it.
func (a *API) refusal(kind schema.GroupKind, access Access) (refusal *apierrors.StatusError) {
	for _, f := range a.faults {
		if f.Kind != kind || f.Access != access && (f.Access != Writes || access != StatusWrites) {
			continue
		}
		f.seen++
		if refusal != nil || f.seen <= f.Skip || f.Times > 0 && f.fired == f.Times || !f.Until.IsZero() && !a.world.Now().Before(f.Until) {
			continue
		}
		f.fired++
		f.OnFire()
		// The status decides the reason, as it does for a client. With no Retry-After, client-go does not sleep and try again.
		refusal = apierrors.NewGenericServerResponse(f.Status, "", schema.GroupResource{}, "", "", 0, false)
		refusal.ErrStatus.Message = "injected fault: " + http.StatusText(f.Status)
		refusal.ErrStatus.APIVersion, refusal.ErrStatus.Kind = "v1", "Status"
	}
	return refusal
}

// refuseCached fails a read from the cache. It spares event handlers, which
// would drop an event in a way that no real cache can make them.
func (a *API) refuseCached(kind schema.GroupKind) error {
	if actor, _ := a.world.subject(); actor == trace.Operator && !a.world.silenced(actor) {
		if refusal := a.refusal(kind, Reads); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (a *API) withFaults(next http.RoundTripper) http.RoundTripper {
	return apiserver.RoundTripper(func(request *http.Request) (*http.Response, error) {
		// A dry run is no write, and is not in the trace for anyone to count.
		if len(a.faults) == 0 || request.URL.Query().Has("dryRun") {
			return next.RoundTrip(request)
		}
		target, access := apiserver.TargetOf(request.URL.Path), Writes
		if request.Method == http.MethodGet {
			access = Reads
		} else if target.Subresource == "status" {
			access = StatusWrites
		}
		kind, _ := a.server.Kinds.Serving(target.Resource)
		refusal := a.refusal(kind.GroupKind(), access)
		if refusal == nil {
			return next.RoundTrip(request)
		}
		body, err := json.Marshal(refusal.ErrStatus)
		return ownResponse(request, int(refusal.ErrStatus.Code), body), err
	})
}
