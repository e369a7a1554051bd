package fakecloud

import (
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A backend keeps the state that calls act on. It is all that the front knows of the inventory.
type backend interface {
	// advance completes the work that is due.
	advance()
	// begin prepares for a call. It may run the user's functions, so the front calls it with no lock held.
	begin(Call) transaction
}

// A transaction is the backend's side of one call.
type transaction interface {
	// hideCreated makes reads miss, for a time, the resources of a kind that the call creates.
	hideCreated(Kind, time.Duration)
	// run runs work with the backend to itself, and returns what changed. If work fails, what it added is discarded.
	run(work func() error) []Change
	// checkQuotas, called inside work, refuses what it has added beyond a quota.
	checkQuotas() error
}

// front takes every call to a cloud. It applies faults and limits, has the route's handler
// answer on the backend, and logs the outcome. It knows no resource.
type front struct {
	config      config
	callbacks   *callbackQueue
	backend     backend
	secrets     secretList
	unreachable atomic.Bool

	// mu is held while a call runs on the backend, so that the log has the order of the effects.
	// Nothing that runs on the backend may take it.
	mu        sync.Mutex
	log       callLog
	faults    []*fault
	rateLimit setting[*Window]
	pageSize  setting[int]
}

// serve is the middleware around every handler.
func (f *front) serve(w http.ResponseWriter, r *http.Request, v *Vendor, route *Route) {
	payload, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBodyBytes))
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	unreadable := err != nil && !tooLarge
	if unreadable || f.unreachable.Load() {
		panic(http.ErrAbortHandler)
	}
	f.backend.advance()

	request := route.newRequest(r, payload, v.traits[route.Kind])
	x := &exchange{route: route, request: request, tooLarge: tooLarge, call: Call{
		At: f.config.Now(), Vendor: v.name, Verb: request.Verb, Kind: request.Kind, traits: request.traits, Caller: f.config.CallerOf(request),
		Method: r.Method, Path: r.URL.EscapedPath(), Query: r.URL.RawQuery, route: route.Pattern, UnknownRoute: route.Pattern == "",
	}}
	faults := f.matchingFaults(x.call)
	x.transaction = f.backend.begin(x.call)
	observed := f.carryOut(x, faults)
	f.callbacks.drain()
	<-observed

	if x.fault != nil && x.fault.OnFire != nil {
		x.fault.OnFire()
	}
	if x.call.Dropped {
		panic(http.ErrAbortHandler)
	}
	maps.Copy(w.Header(), x.reply.Header)
	w.Header().Set("Connection", "close") // Someone else's server may be serving the vendor, with keep-alives.
	w.WriteHeader(x.reply.Status)
	_, _ = w.Write(x.reply.Body) // A caller who has left needs no reply.
}

// carryOut gives the call its effect and logs it. The channel closes once OnCall has
// seen it. Another goroutine may be the one that runs OnCall.
func (f *front) carryOut(x *exchange, faults []*fault) <-chan struct{} {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.showLimits(x.request, x.call)
	x.applyFault(fire(faults, x.call.At))
	if !x.suffers(DropBefore) {
		x.call.Changes = x.transaction.run(x.answer)
		x.call.Status = x.reply.Status
		f.notePage(x.request, x.reply)
	}
	logged := x.loggable(f.secrets.all())
	if !f.config.SkipLog {
		f.log.add(logged)
	}

	observed := make(chan struct{})
	f.callbacks.add(func() {
		defer close(observed)
		f.config.OnCall(logged)
	})
	return observed
}

// showLimits counts the call, and gives its handler the time and the limits in force. It needs the lock.
func (f *front) showLimits(r *Request, call Call) {
	r.At, r.pageSize = call.At, f.pageSize.value
	r.Window = f.count(call)
	if !f.config.WallTime {
		return
	}
	r.At = time.Now()
	if r.Window != nil {
		r.Window.Ends = r.At.Add(r.Window.Ends.Sub(call.At))
	}
}

func (f *front) calls() []Call {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.log.all()
}

func (f *front) liftFaultsAndLimits() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, injected := range f.faults {
		injected.lifted = !injected.Lasting
	}
	f.faults = slices.DeleteFunc(f.faults, func(injected *fault) bool { return injected.lifted })
	f.pageSize, f.rateLimit = setting[int]{}, setting[*Window]{}
}
