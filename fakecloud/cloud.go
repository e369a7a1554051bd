package fakecloud

import (
	"net/http"
	"slices"
	"sync"
	"time"
)

// Options configures a Cloud. The zero value works.
//
// Every function here runs with no lock held and may use the Cloud's methods.
// None may send the cloud an HTTP request and wait for the reply.
type Options struct {
	// Now is the cloud's clock. Unset means the wall clock.
	Now func() time.Time
	// Seed fixes every ID and address.
	Seed uint64
	// Caller is asked once per call, and stamped on the call and on what it
	// creates. Unset means that callers are unknown.
	Caller func() Caller
	// CallerOf takes the place of Caller, where only the request can tell. Unset means Caller.
	CallerOf func(*Request) Caller
	// Around wraps each vendor's handler on the vendor's own listener. Unset leaves it as it is.
	Around func(http.Handler) http.Handler
	// WallTime makes vendors date resources, age tokens and announce the end of a rate limit by the
	// wall clock, for callers who cannot be given Now. Delays, faults and the log still go by Now.
	WallTime bool
	// OnCall sees each call after its effect and before its reply is sent.
	OnCall func(Call)
	// OnChange sees each change, in order, once the operation that caused it is
	// complete, and before that operation's OnCall.
	OnChange func(Change)
	// SkipLog keeps Calls empty, for a cloud that runs for long. OnCall still sees each.
	SkipLog bool
	// URL is where the caller serves the vendors' handlers. Unset means that each
	// vendor opens a listener of its own.
	URL string
}

// Cloud is the state of every vendor in one scenario. It is safe for concurrent use.
type Cloud struct {
	opts    Options
	notices notices

	mu          sync.Mutex
	op          *operation // set while mu is held for an operation
	vendors     []*Vendor
	entries     []*Entry
	byRef       map[Ref]*Entry
	sequence    int
	timers      []timer
	delays      map[delayKey]setting[time.Duration]
	pools       map[poolKey]*pool
	calls       []Call
	faults      []*fault
	hidings     []hiding
	rateLimit   setting[*Window]
	quotas      map[Kind]setting[int]
	secrets     []string
	pageSize    setting[int]
	unreachable bool
	closed      bool
}

// New returns an empty cloud. It starts no goroutine and opens no listener.
func New(opts Options) *Cloud {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	if opts.Caller == nil {
		opts.Caller = func() Caller { return Caller{} }
	}
	if opts.CallerOf == nil {
		opts.CallerOf = func(*Request) Caller { return opts.Caller() }
	}
	if opts.Around == nil {
		opts.Around = func(vendor http.Handler) http.Handler { return vendor }
	}
	if opts.OnCall == nil {
		opts.OnCall = func(Call) {}
	}
	if opts.OnChange == nil {
		opts.OnChange = func(Change) {}
	}
	return &Cloud{
		opts:   opts,
		byRef:  map[Ref]*Entry{},
		delays: map[delayKey]setting[time.Duration]{},
		pools:  map[poolKey]*pool{},
	}
}

// Close stops every vendor's listener. The inventory and the log stay readable.
func (c *Cloud) Close() {
	c.mu.Lock()
	c.closed = true
	vendors := slices.Clone(c.vendors)
	c.mu.Unlock()
	for _, v := range vendors {
		v.stop()
	}
}

// SetReachable cuts the cloud off, or restores it. While it is cut off, every
// connection is dropped with no effect and no entry in the log.
func (c *Cloud) SetReachable(reachable bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unreachable = !reachable
}

// Secrets returns every credential the cloud has issued or accepted, revoked
// ones included, oldest first.
func (c *Cloud) Secrets() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.secrets)
}
