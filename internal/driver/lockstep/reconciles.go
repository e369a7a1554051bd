package lockstep

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/gateway"
	"github.com/seatrial/seatrial/internal/overlay/wire"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

// reconciles keeps track of those of one process, from when each asks to begin.
type reconciles struct {
	*instance
	controllers map[wire.Subject]*controller
	// byID keeps those that have ended too, since a goroutine that one started may go on making requests.
	byID map[uint32]*caller
	// background makes the requests that belong to no reconcile, such as those of informers and webhooks.
	background *caller
}

func newReconciles(in *instance) *reconciles {
	return &reconciles{
		instance: in, controllers: map[wire.Subject]*controller{}, byID: map[uint32]*caller{},
		background: &caller{instance: in, name: "operator"},
	}
}

// controller is one of the operator's as the scheduler sees it.
type controller struct {
	*instance
	name string
	kind schema.GroupKind
	// waiting holds the IDs of the reconciles that have asked to begin. Two controllers may have one name.
	waiting map[types.NamespacedName][]uint32
}

// queue has a reconcile wait for its turn.
func (r *reconciles) queue(begin wire.Frame) error {
	subject, err := wire.Decode[wire.Subject](begin.Data)
	item := types.NamespacedName{Namespace: subject.Namespace, Name: subject.Name}
	subject.Namespace, subject.Name = "", ""
	c := r.controllers[subject]
	if c == nil {
		// Without a kind from the builder, the controller's name stands for the kind.
		kind := schema.GroupKind{Group: subject.Group, Kind: cmp.Or(subject.Kind, subject.Controller)}
		c = &controller{instance: r.instance, name: subject.Controller, kind: kind, waiting: map[types.NamespacedName][]uint32{}}
		r.controllers[subject] = c
	}
	c.waiting[item] = append(c.waiting[item], begin.ID)
	c.schedule(item)
	return err
}

func (c *controller) schedule(item types.NamespacedName) {
	c.Loop.Scheduler.Add(scheduler.Turn{Worker: c, Item: item}, c.Loop.Clock.Now())
}

func (c *controller) Name() string { return "operator/" + c.name }

func (c *controller) Subject(item types.NamespacedName) (trace.Actor, object.Key) {
	return trace.Operator, object.NewKey(c.kind, item.Namespace, item.Name)
}

// Work lets a reconcile begin, and serves it.
func (c *controller) Work(_ context.Context, item types.NamespacedName) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	id, others := c.waiting[item][0], c.waiting[item][1:]
	c.waiting[item] = others
	if len(others) > 0 {
		c.schedule(item)
	}
	_, key := c.Subject(item)
	begun := &caller{instance: c.instance, name: c.Name() + " " + item.String(), key: key, open: true, lastActive: c.process.Now}
	c.reconciles.byID[id] = begun
	c.record(&trace.Entry{Type: trace.Reconcile, Object: key, Text: c.name})
	c.process.Answer(id, nil)
	begun.proceed()
	return nil
}

func (r *reconciles) end(frame wire.Frame) error {
	outcome, err := wire.Decode[wire.Outcome](frame.Data)
	ended := r.byID[frame.ID]
	ended.open = false
	if outcome.Panic != "" {
		r.record(&trace.Entry{Type: trace.Panic, Object: ended.key, Text: outcome.Panic, Source: outcome.PanicSite, Failed: true})
	}
	result := &trace.Entry{Type: trace.Result, Object: ended.key, Text: "done", Failed: outcome.Failed}
	if outcome.Failed {
		result.Text = outcome.Error
	} else if outcome.RequeueAfter > 0 {
		result.Text = "again in " + outcome.RequeueAfter.String()
	}
	r.record(result)
	return err
}

// hasPanicked reports whether some frames tell of a reconcile that did.
func (*reconciles) hasPanicked(frames []wire.Frame) bool {
	return slices.ContainsFunc(frames, func(frame wire.Frame) bool {
		if frame.Kind != wire.End {
			return false
		}
		outcome, _ := wire.Decode[wire.Outcome](frame.Data) // Taking it in reports a mistake.
		return outcome.Panic != ""
	})
}

// cachedRead lets a fault fire on a read from the cache.
func (r *reconciles) cachedRead(frame wire.Frame) error {
	read, err := wire.Decode[wire.Read](frame.Data)
	r.callerOf(read.Reconcile).add(func() {
		var status []byte
		if fault := r.APIServers.Home.Faults.Fire(schema.GroupKind{Group: read.Group, Kind: read.Kind}, gateway.Reads); fault != nil {
			status, _ = json.Marshal(fault.ErrStatus) // It has no field that could fail.
		}
		r.process.Answer(frame.ID, status)
	})
	return err
}

func (r *reconciles) callerOf(id uint32) *caller { return cmp.Or(r.byID[id], r.background) }

// drop takes every turn of the process out of the scheduler.
func (r *reconciles) drop() {
	for _, c := range r.controllers {
		r.Loop.Scheduler.Drop(c)
	}
	for _, c := range r.byID {
		if c.scheduled {
			r.Loop.Scheduler.Drop(c)
		}
	}
	r.Loop.Scheduler.Drop(r.background)
}
