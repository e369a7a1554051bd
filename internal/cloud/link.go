package cloud

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/loop"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

// Options configure a Link. All but WallTime are required.
type Options struct {
	Definitions []Definition
	Seed        uint64
	// WallTime makes the fakes show wall times, for an operator that cannot be given the scenario's clock.
	WallTime bool
	Loop     *loop.Loop
	Trace    *trace.Trace
	Owners   *ownership.Ledger
	// OnServerChange runs after a change to a server has been recorded.
	OnServerChange func()
}

// An Interceptor stands between the fakes and an operator that calls them over the network.
type Interceptor interface {
	// Around wraps a vendor's handler.
	Around(http.Handler) http.Handler
	// CallerOf says for which object a call is made.
	CallerOf(*fakecloud.Request) fakecloud.Caller
}

// Link is the fakes of one scenario. It is a loop.Participant.
type Link struct {
	fakecloud.Harness
	// Replies are those that are held back.
	Replies *HeldReplies
	// Sent holds the bodies of the writes.
	Sent *Sent

	options     Options
	fakes       map[string]Fake
	interceptor Interceptor
}

// NewLink returns empty fakes.
func NewLink(options Options) *Link {
	l := &Link{Replies: &HeldReplies{}, Sent: &Sent{}, options: options, fakes: map[string]Fake{}}
	l.interceptor = currentReconcile{options.Loop.Current, options.Owners}
	common := fakecloud.Options{Now: options.Loop.Clock.Now, Seed: options.Seed, OnCall: l.onCall, OnChange: l.onChange}
	l.Harness = fakecloud.NewHarness(common, fakecloud.HarnessOptions{
		WallTime: options.WallTime,
		Around:   func(vendor http.Handler) http.Handler { return l.interceptor.Around(vendor) },
		CallerOf: l.beginCall,
		OldCalls: l.oldCalls,
	})
	for _, definition := range options.Definitions {
		fake := definition.New(l.Cloud)
		// The scenario and the operator's profile must see the same value.
		fake.Variables = maps.Clone(fake.Variables)
		for name, value := range fake.Variables {
			fake.Variables[name] = sync.OnceValue(value)
		}
		l.fakes[definition.Name] = fake
	}
	return l
}

// Fake returns the fake of a definition, by its name. Any other name gives the zero value.
func (l *Link) Fake(name string) Fake { return l.fakes[name] }

// Download returns what a server gets from a URL, or why it gets nothing. Both are nil for a URL that is no fake's.
func (l *Link) Download(url string) ([]byte, error) {
	for _, definition := range l.options.Definitions {
		if download := l.fakes[definition.Name].Download; download != nil {
			if content, err := download(url); content != nil || err != nil {
				return content, err
			}
		}
	}
	return nil, nil
}

// Intercept puts an interceptor before the fakes. Call it before any of them is asked for its URL.
func (l *Link) Intercept(interceptor Interceptor) { l.interceptor = interceptor }

// currentReconcile is the Interceptor for an operator whose turns the scheduler gives out.
type currentReconcile struct {
	current *scheduler.Current
	owners  *ownership.Ledger
}

func (currentReconcile) Around(vendor http.Handler) http.Handler { return vendor }

func (c currentReconcile) CallerOf(*fakecloud.Request) fakecloud.Caller {
	_, key := c.current.Subject()
	return c.owners.CallerFor(key, "")
}

func (l *Link) beginCall(r *fakecloud.Request) fakecloud.Caller {
	caller := l.interceptor.CallerOf(r)
	l.Sent.begin(r, caller)
	return caller
}

func (l *Link) onCall(call fakecloud.Call) {
	l.Sent.end(call)
	judge := l.options.Loop.Judge
	actor, key := l.options.Loop.Current.Subject()
	judge.Record(&trace.Entry{Type: trace.Call, Actor: actor, Object: key, Call: &call})
	if call.UnknownRoute && actor == trace.Operator {
		judge.Fail(fmt.Errorf("the fake %s cloud has no route %s %s", call.Vendor, call.Method, call.Path))
	}
	// A scenario that went on would judge how the operator takes a 501 that no real cloud sends.
	if call.Unmodelled && actor == trace.Operator {
		judge.Fail(fmt.Errorf("%s %s to %s: %s", call.Method, call.Path, call.Vendor, call.Error))
	}
}

// oldCalls spares the fakes a second copy of what the trace has.
func (l *Link) oldCalls(count int) (calls []fakecloud.Call) {
	for e := range l.options.Trace.Of(trace.Call) {
		if len(calls) == count {
			break
		}
		calls = append(calls, *e.Call)
	}
	return calls
}

func (l *Link) onChange(change fakecloud.Change) {
	l.options.Owners.NoteResource(change.Resource)
	creator, _ := l.options.Owners.Creator(change.Resource)
	l.options.Loop.Judge.Record(&trace.Entry{Type: trace.Resource, Actor: trace.Cloud, Object: creator, Resource: &change, Text: string(change.What)})
	l.doubtUnlessAttributed(change)
	if change.Traits().Server {
		l.options.OnServerChange()
	}
}

// doubtUnlessAttributed keeps a resource from passing for no leak only because no reconcile made it.
func (l *Link) doubtUnlessAttributed(change fakecloud.Change) {
	actor, _ := l.options.Loop.Current.Subject()
	r := change.Resource
	needsOwner := change.What == fakecloud.Created && r.Origin == fakecloud.ByCall && !r.Traits().Unowned && !r.Traits().Credential
	if needsOwner && actor == trace.Operator && r.MadeFor == (fakecloud.Caller{}) {
		l.options.Loop.Judge.Doubt("leak", fmt.Sprintf("the operator made the %s %s outside any reconcile, so it belongs to no object", r.Kind, r.ID))
	}
}

// Deliver completes the cloud's operations that are due.
func (l *Link) Deliver() error {
	l.Advance()
	return nil
}

// NextDue returns when the cloud next changes by itself.
func (l *Link) NextDue() (time.Time, bool) { return l.NextChange() }

// BusyUntil returns when every operation and held reply that is under way will be over. It is zero if there is none.
func (l *Link) BusyUntil() time.Time {
	return slices.MaxFunc([]time.Time{l.LastChange(), l.Replies.latest()}, time.Time.Compare)
}
