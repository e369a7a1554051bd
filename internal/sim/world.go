package sim

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/clusterapi"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/judge"
	"github.com/seatrial/seatrial/internal/kube/gateway"
	"github.com/seatrial/seatrial/internal/kube/gc"
	"github.com/seatrial/seatrial/internal/kube/replay"
	"github.com/seatrial/seatrial/internal/loop"
	"github.com/seatrial/seatrial/internal/pace"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

// Options configure a World. The zero value works.
type Options struct {
	// Name heads the trace.
	Name string
	// Seed fixes the order of reconciles, the cloud's IDs and addresses, and jitter.
	Seed uint64
	// RealTime makes time pass at wall speed, as it always does for an operator that reads the wall clock.
	RealTime bool
	// NoReplay sends every write to the API server. That is always so in real time, and must be if other programs are to write.
	NoReplay bool
	// Waive names the invariants not to check.
	Waive []string
}

// World is the parts of one scenario. Use them from one goroutine.
// Controllers and the cloud run on others, but only while that one waits.
type World struct {
	Blueprint  *Blueprint
	Clock      *clock.Virtual
	Trace      *trace.Trace
	Judge      *judge.Judge
	Loop       *loop.Loop
	Pacer      pace.Pacer
	APIServers *gateway.Set
	Cloud      *cloud.Link
	Owners     *ownership.Ledger
	ClusterAPI *clusterapi.ClusterAPI
	Operator   *driver.Supervisor
	Timeout    *Timeout
	// BetweenSteps does something for another program while no step runs. Whoever lets other programs in must set it.
	BetweenSteps func(do func())

	host       *Host
	collectors *gc.Collectors
	// answers is nil if none is replayed.
	answers *replay.Memory
}

// Begin starts an empty world, which lasts until the context ends. Close it before the next one begins.
func (h *Host) Begin(ctx context.Context, options Options) (*World, error) {
	b, current := h.blueprint, &scheduler.Current{}
	w := &World{Blueprint: b, Clock: &clock.Virtual{}, Operator: &driver.Supervisor{}, Timeout: newTimeout(ctx, current), host: h}
	w.BetweenSteps = func(do func()) { do() }
	ctx = w.Timeout.ctx
	w.Trace = trace.New(options.Name, options.Seed, func() []string { return w.Cloud.Secrets() })
	w.Judge = judge.New(ctx, judge.Options{Trace: w.Trace, Clock: w.Clock, Current: current})
	w.Loop = loop.New(ctx, loop.Options{Clock: w.Clock, Scheduler: scheduler.New(options.Seed), Current: current, Judge: w.Judge})
	w.collectors = &gc.Collectors{Loop: w.Loop}
	if !options.NoReplay && !options.RealTime && !b.Operator.Traits().WallClock {
		w.answers = b.answers
	}
	if err := w.addParticipants(ctx, options.Seed); err != nil {
		w.Timeout.cancel()
		return nil, err
	}
	w.Judge.Enforce(w.invariants(), options.Waive)
	w.Pacer = w.newPacer(options.RealTime)
	h.world.Store(w)
	// The operator may have to be up before the first step. A failure is left for that step to report.
	_ = w.Settle()
	return w, nil
}

func (w *World) addParticipants(ctx context.Context, seed uint64) (err error) {
	b := w.Blueprint
	w.Owners = ownership.NewLedger(ownership.Options{
		Last:     func(key object.Key) *unstructured.Unstructured { return w.APIServers.Home.Store.Last(key) },
		ClaimFor: b.claimFor, Doubt: w.Judge.DoubtStep,
	})
	w.APIServers, err = gateway.NewSet(func(site string) (*gateway.Gateway, error) { return w.open(ctx, site) })
	if err != nil {
		return err
	}
	updateNodes := func() { w.ClusterAPI.Nodes.Update() }
	w.Cloud = cloud.NewLink(cloud.Options{
		Definitions: b.Clouds, Seed: seed, WallTime: b.Operator.Traits().WallClock, Loop: w.Loop, Trace: w.Trace, Owners: w.Owners, OnServerChange: updateNodes,
	})
	w.ClusterAPI, err = clusterapi.New(ctx, clusterapi.Options{
		Seed: seed, Scheme: b.Scheme, Loop: w.Loop, Trace: w.Trace, Gateway: w.APIServers.Home, Cloud: w.Cloud.Cloud, Sent: w.Cloud.Sent, Download: w.Cloud.Download, Owners: w.Owners,
		UnderTest: func(kind schema.GroupKind) bool { return b.claimFor(kind) != nil },
	})
	if err != nil {
		return err
	}
	w.Operator.Supervise(b.Operator, driver.Parts{
		Context: ctx, Seed: seed, Scheme: b.Scheme, Loop: w.Loop, Trace: w.Trace,
		APIServers: w.APIServers, Cloud: w.Cloud, Owners: w.Owners, Workloads: w.ClusterAPI.Endpoints, Kinds: b.kindsOf, OnReassign: updateNodes,
		BetweenSteps: func(do func()) { w.BetweenSteps(do) },
	})
	// What makes changes appear comes before what reacts to them.
	w.Loop.Add(w.Cloud, w.Operator, w.APIServers, w.collectors, w.ClusterAPI, w.Operator.Driver)
	return nil
}

// open begins to use one of the host's API servers.
func (w *World) open(ctx context.Context, site string) (*gateway.Gateway, error) {
	server, err := w.host.server(ctx, site)
	if err != nil {
		return nil, w.Judge.BreakDown(fmt.Errorf("starting the %s cluster: %w", site, err))
	}
	w.endIfDies(ctx, server.Alive())
	api, err := gateway.Open(ctx, site, server, gateway.Options{
		Scheme: w.Blueprint.Scheme, Now: w.Clock.Now, Reporter: w.Judge, OperatorCrashed: w.Operator.Crashed, OnChange: w.Owners.NoteChange,
		Memory: w.answers,
	})
	if err != nil {
		return nil, w.Judge.BreakDown(err)
	}
	collector, err := api.NewClient(trace.Kubernetes, server.Admin)
	if err != nil {
		return nil, w.Judge.BreakDown(err)
	}
	w.collectors.Add(gc.New(site, api.Store, collector))
	return api, nil
}

// endIfDies leaves the scenario with no verdict if a control plane dies. With etcd gone, a request would wait a minute to fail.
func (w *World) endIfDies(ctx, alive context.Context) {
	release := context.AfterFunc(alive, func() {
		_ = w.Judge.BreakDown(context.Cause(alive))
		w.Timeout.cancel()
	})
	context.AfterFunc(ctx, func() { release() })
}

func (w *World) newPacer(realTime bool) pace.Pacer {
	traits := w.Blueprint.Operator.Traits()
	if realTime || traits.WallClock {
		return &pace.Wall{Loop: w.Loop, Operator: w.Operator.Driver, MaxWait: traits.MaxWait, CloudBusyUntil: w.Cloud.BusyUntil}
	}
	return pace.Virtual{Loop: w.Loop, Operator: w.Operator.Driver}
}

// Settle does all the work that is due at this instant, the operator's included.
func (w *World) Settle() error { return w.Operator.Driver.AwaitIdle() }

// Pass lets time go by and does all the work on the way. It stops early at the
// first settled instant at which done is true; done may be nil.
func (w *World) Pass(duration time.Duration, done func() bool) error {
	if duration > clock.Limit-w.Clock.Elapsed() {
		return fmt.Errorf("a scenario can span at most %d days", clock.Limit/(24*time.Hour))
	}
	return w.Pacer.Pass(duration, done)
}

// Close stops everything and wipes the control plane. An error means that the
// harness could not do its job, at any point since Begin.
func (w *World) Close() error {
	w.Timeout.cancel()
	w.ClusterAPI.Stop()
	w.Operator.Driver.Stop()
	w.Cloud.Close()
	if err := w.Judge.Broken(); err != nil {
		return err
	}
	for _, api := range w.APIServers.All() {
		if err := api.Wipe(context.WithoutCancel(w.Timeout.ctx)); err != nil {
			return err
		}
	}
	return nil
}
