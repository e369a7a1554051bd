package fakecloud

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"net/http"
	"strconv"
	"time"
)

// exchange is one call on its way through the middleware.
type exchange struct {
	cloud   *Cloud
	route   *Route
	request *Request
	// tooLarge means that the body was cut off at MaxBodyBytes.
	tooLarge bool
	call     Call
	fault    *fault
	reply    Reply
}

// serve is the middleware around every handler.
func (v *Vendor) serve(w http.ResponseWriter, r *http.Request, route *Route) {
	c := v.cloud
	payload, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBodyBytes))
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	if err != nil && !tooLarge || !c.isReachable() {
		panic(http.ErrAbortHandler)
	}
	c.Advance()

	x := &exchange{cloud: c, route: route, tooLarge: tooLarge}
	x.request = &Request{Request: r, Payload: payload, Verb: route.Verb, Kind: route.Kind}
	if route.VerbOf != nil {
		x.request.Verb = route.VerbOf(payload)
	}
	x.call = Call{
		At: c.opts.Now(), Vendor: v.name, Verb: x.request.Verb, Kind: route.Kind, Caller: c.opts.CallerOf(x.request),
		Method: r.Method, Path: r.URL.EscapedPath(), Query: r.URL.RawQuery, UnknownRoute: route.Pattern == "",
	}
	var faults []*fault
	if !x.call.UnknownRoute { // no fault may hide one
		faults = c.matchingFaults(x.call)
	}
	observed := c.carryOut(x, faults, c.hidingFor(x.call.Caller))
	c.notices.drain()
	<-observed

	if x.fault != nil && x.fault.OnFire != nil {
		x.fault.OnFire()
	}
	if x.call.Dropped {
		panic(http.ErrAbortHandler)
	}
	maps.Copy(w.Header(), x.reply.Header)
	w.Header().Set("Connection", "close") // also when someone else's server serves the vendor
	w.WriteHeader(x.reply.Status)
	_, _ = w.Write(x.reply.Body) // a caller who has left needs no reply
}

func (c *Cloud) isReachable() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.unreachable
}

// carryOut gives the call its effect and logs it. The channel closes once
// OnCall has seen it, which another goroutine may be the one to arrange.
func (c *Cloud) carryOut(x *exchange, faults []*fault, hidings []hiding) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	call, service := &x.call, x.route.service
	x.request.At, x.request.Window, x.request.pageSize = call.At, c.count(*call), c.pageSize.value
	if c.opts.WallTime {
		x.request.At = time.Now()
		if window := x.request.Window; window != nil {
			window.Ends = x.request.At.Add(window.Ends.Sub(call.At))
		}
	}
	x.fault = fire(faults, call.At)
	call.Faulted = x.fault != nil
	if call.Faulted {
		hidings = append(hidings, hiding{Setting: &Setting{}, kind: call.Kind, duration: x.fault.Hide})
	}
	call.Dropped = call.Faulted && (x.fault.Effect == DropBefore || x.fault.Effect == DropAfter)
	if !call.Faulted || x.fault.Effect != DropBefore {
		op := &operation{
			now: call.At, origin: ByCall, caller: call.Caller, isSubject: x.isSubject,
			hiding: hidings, reading: call.Verb == Get || call.Verb == List,
		}
		call.Changes, _ = c.apply(op, x.answer) // the reply and call.Error hold the error
		call.Status = x.reply.Status
		c.notePage(x.request, x.reply)
	}
	call.Path, call.Query, call.Error = c.mask(call.Path), c.mask(call.Query), c.mask(call.Error)
	call.Request = c.loggable(x.request.Payload, x.request.Header.Get("Content-Type"), service.SecretKeys)
	call.Reply = c.loggable(x.reply.Body, x.reply.Header.Get("Content-Type"), service.SecretKeys)
	if !c.opts.SkipLog {
		c.calls = append(c.calls, *call)
	}

	observed := make(chan struct{})
	c.notices.add(func() {
		defer close(observed)
		c.opts.OnCall(*call)
	})
	return observed
}

func (x *exchange) isSubject(e *Entry) bool {
	if x.call.Verb == Attach || x.call.Verb == Detach {
		return e.rejoined
	}
	return e.ref.Kind == x.call.Kind
}

// answer fills in the reply, and returns the error if that is a refusal.
func (x *exchange) answer() (err error) {
	service := x.route.service
	if x.reply, err = x.handle(); err != nil {
		refusal, ok := errors.AsType[*Error](err)
		if !ok {
			refusal = &Error{Status: http.StatusInternalServerError, Message: err.Error()}
		}
		if quota, ok := errors.AsType[overQuota](err); ok {
			refusal, x.call.Faulted = quota.refusal(service), true
		}
		x.reply, x.call.Error = service.Refuse(refusal), refusal.Error()
		x.call.Unmodelled = refusal.unmodelled
	}
	if x.reply.Header == nil {
		x.reply.Header = http.Header{}
	}
	if x.isOverLimit() && x.reply.Status == http.StatusTooManyRequests {
		x.reply.Header.Set("Retry-After", strconv.Itoa(x.request.Window.SecondsLeft(x.request.At)))
	}
	if service.Headers != nil {
		service.Headers(x.request, x.reply.Status, x.reply.Header)
	}
	return err
}

func (x *exchange) handle() (Reply, error) {
	service := x.route.service
	if x.fault != nil && x.fault.Effect == Fail {
		return Reply{}, x.fault.refusal(service.Messages)
	}
	if x.isOverLimit() {
		const status = http.StatusTooManyRequests
		x.call.Faulted = true
		refusal := &Error{Status: status, Message: cmp.Or(service.Messages[status], http.StatusText(status))}
		if service.OverLimit != nil {
			service.OverLimit(refusal)
		}
		return Reply{}, refusal
	}
	if x.tooLarge {
		return Reply{}, Errorf(http.StatusRequestEntityTooLarge, "the request body is over the limit of %d bytes", MaxBodyBytes)
	}
	if service.Admit != nil {
		if err := service.Admit(x.request); err != nil {
			return Reply{}, err
		}
	}
	reply, err := x.route.Handle(x.request)
	if err != nil {
		return Reply{}, err
	}
	return reply, x.cloud.checkQuotas()
}

func (x *exchange) isOverLimit() bool {
	w := x.request.Window
	return w != nil && w.Calls > w.Limit
}
