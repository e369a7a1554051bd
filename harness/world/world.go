package world

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/clusterapi/standin"
	"github.com/seatrial/seatrial/internal/clusterapi/workload"
	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

// Options configure a World. The zero value works.
type Options struct {
	// Name heads the trace.
	Name string
	// Seed fixes the order of reconciles, the cloud's IDs and addresses, and jitter.
	Seed uint64
	// RealTime makes time pass at wall speed. Unset means virtual time.
	RealTime bool
	// Waive names the invariants not to check.
	Waive []string
}

// World is the state of one scenario. Call its methods from one goroutine.
// Controllers and the cloud run on others, but only while that one waits.
type World struct {
	// API is the management cluster's API server.
	*API
	// apis holds that one first, then any other that the scenario has used.
	apis []*API
	host *Host
	// ctx ends with the scenario. Requests and callbacks that bring none use it.
	ctx    context.Context
	cancel context.CancelFunc
	began  time.Time

	clock     clock.Clock
	trace     *trace.Trace
	cloud     *fakecloud.Cloud
	scheduler *scheduler.Scheduler
	kubelet   *workload.Kubelet
	standIns  *standin.Providers
	jitter    *rand.Rand

	members  map[string]Member
	crews    []*crew
	operator operatorState
	// guest is nil unless the operator is another process.
	guest *guest
	// admitted is true once other programs can write to the API server.
	admitted bool
	makers   map[fakecloud.Caller]maker
	// servers holds every server that the cloud has had, oldest first.
	servers []fakecloud.Resource
	// clusterOf remembers each object's cluster, which it may stop naming.
	clusterOf map[object.Key]string

	invariants []invariant.Invariant
	standing   []*func() error

	mu       sync.Mutex
	turn     scheduler.Turn
	failures []error
	broken   error
	// stuckAt is the stack of the reconcile that hung when wall time ran out.
	stuckAt []string
	// turnEnded, if set, is closed when the turn changes.
	turnEnded chan struct{}
}

// Begin starts an empty world. Close it before the next one begins.
func (h *Host) Begin(ctx context.Context, options Options) (_ *World, err error) {
	w := &World{
		host: h, began: time.Now(), clock: &clock.Virtual{},
		scheduler: scheduler.New(options.Seed), jitter: rand.New(rand.NewPCG(options.Seed, 2)),
		members: map[string]Member{}, makers: map[fakecloud.Caller]maker{}, clusterOf: map[object.Key]string{},
	}
	// An outside operator paces the clock itself.
	if w.guest = w.newGuest(); options.RealTime && w.guest == nil {
		w.clock = clock.Real()
	}
	w.endWith(ctx)
	if w.API, err = w.open(""); err != nil {
		w.cancel()
		return nil, err
	}
	w.cloud = fakecloud.New(w.guest.cloudOptions(fakecloud.Options{
		Now: w.clock.Now, Seed: options.Seed, Caller: w.caller, OnCall: w.onCall, OnChange: w.onCloudChange,
	}))
	w.trace = trace.New(options.Name, options.Seed, w.cloud.Secrets)
	w.kubelet = &workload.Kubelet{
		Clusters: workload.NewClusters(h.blueprint.scheme, w.server.Kinds, w.Record),
		Hosts:    w.hosts, Now: w.clock.Now, Ready: map[object.Key]bool{},
	}
	if w.standIns, err = w.newStandIns(options.Seed); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	w.checkInvariants(options.Waive)
	w.hire(options.Seed)
	h.world.Store(w)
	w.guest.arrive()
	return w, nil
}

// Close stops everything and wipes the control plane. An error means that the
// harness could not do its job, at any point since Begin.
func (w *World) Close() error {
	w.cancel()
	w.guest.kill()
	for _, c := range w.crews {
		c.stop()
	}
	w.cloud.Close()
	if err := w.Broken(); err != nil {
		return err
	}
	for _, api := range w.apis {
		if err := api.server.Wipe(context.WithoutCancel(w.ctx)); err != nil {
			return err
		}
	}
	return nil
}

// Cloud is the fake cloud.
func (w *World) Cloud() *fakecloud.Cloud { return w.cloud }

// Trace is all that has happened.
func (w *World) Trace() *trace.Trace { return w.trace }

// Member returns what a family's Join returned.
func (w *World) Member(family string) Member { return w.members[family] }

// MemberOf returns the member whose family has a kind, or nil.
func (w *World) MemberOf(kind schema.GroupKind) Member { return w.members[w.FamilyOf(kind)] }

// FamilyOf returns the name of the family that has a kind, or "".
func (w *World) FamilyOf(kind schema.GroupKind) string {
	for _, family := range w.host.blueprint.families {
		if slices.Contains(family.kinds, kind) {
			return family.Name
		}
	}
	return ""
}

// Now is the time in the world.
func (w *World) Now() time.Time { return w.clock.Now() }

// Elapsed is how much time has passed in the world.
func (w *World) Elapsed() time.Duration { return w.clock.Since(clock.Start()) }
