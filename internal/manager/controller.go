package manager

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

type (
	rateLimiter = workqueue.TypedRateLimiter[reconcile.Request]
	workQueue   = workqueue.TypedRateLimitingInterface[reconcile.Request]
)

// controller is a controller-runtime controller as the scheduler sees it.
type controller struct {
	manager *Manager
	name    string
	kind    schema.GroupKind
	// namesakes is how many of the manager's earlier controllers have the same name.
	namesakes int

	// listening closes when the controller first asks its queue for work.
	listening chan struct{}
	listen    func()
	items     chan reconcile.Request
	// done says that a turn is over: the reconcile has returned, or is suspended.
	done chan struct{}
	// workers is how many reconciles it can have under way.
	workers   int
	suspended map[types.NamespacedName]*suspension
}

// adopt takes over a controller's queue, reconciler and log. It reports false for any other runnable.
func (m *Manager) adopt(runnable manager.Runnable) (*controller, bool) {
	fields, isController := fieldsOf(runnable)
	if !isController {
		return nil, false
	}
	c := &controller{
		manager: m, name: *fields.name, kind: schema.GroupKind{Kind: *fields.name},
		listening: make(chan struct{}), items: make(chan reconcile.Request), done: make(chan struct{}),
		workers: *fields.workers, suspended: map[types.NamespacedName]*suspension{},
	}
	for _, earlier := range m.controllers {
		if earlier.name == c.name {
			c.namesakes++
		}
	}
	c.listen = sync.OnceFunc(func() { close(c.listening) })
	// Without a kind in its logger, the controller's name stands for the kind.
	if s, ok := (*fields.newLogger)(nil).GetSink().(*sink); ok && s.kind.Kind != "" {
		c.kind = s.kind
	}

	reconciler, reconcileLogger, ownQueue := *fields.reconciler, *fields.newLogger, *fields.newQueue
	if m.options.Around != nil {
		reconciler = m.options.Around(reconciler)
	}
	*fields.reconciler = c.traced(reconciler)
	*fields.newQueue = func(_ string, limiter rateLimiter) workQueue { return c.newQueue(ownQueue, limiter) }
	*fields.newLogger = func(request *reconcile.Request) logr.Logger {
		if request == nil {
			return logr.New(&sink{manager: m, lifecycle: true})
		}
		return reconcileLogger(request)
	}
	return c, true
}

func (c *controller) Name() string {
	return c.manager.options.Name + "/" + c.name + strings.Repeat("'", c.namesakes)
}

// Subject is the object that an item of this controller stands for.
func (c *controller) Subject(item types.NamespacedName) (trace.Actor, object.Key) {
	return c.manager.options.Actor, object.NewKey(c.kind, item.Namespace, item.Name)
}

// Work lets the controller's own loop take one item, and waits until it is done with it.
func (c *controller) Work(ctx context.Context, item types.NamespacedName) error {
	c.manager.current.Store(c)
	c.manager.turns.Add(1)
	select {
	case c.items <- reconcile.Request{NamespacedName: item}:
	case <-ctx.Done():
		return ctx.Err()
	}
	return c.awaitTurnEnd(ctx)
}

func (c *controller) endTurn() {
	select {
	case c.done <- struct{}{}:
	case <-c.manager.ctx.Done():
	}
}

func (c *controller) awaitTurnEnd(ctx context.Context) error {
	select {
	case <-c.done:
		c.manager.current.Store(nil)
		return c.manager.awaitWatches(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// traced records the start and the result of each reconcile, and a panic. ReconcileStack looks for this function by its name.
func (c *controller) traced(next reconcile.Reconciler) reconcile.Reconciler {
	return reconcile.Func(func(ctx context.Context, request reconcile.Request) (result reconcile.Result, err error) {
		_, key := c.Subject(request.NamespacedName)
		c.manager.record(&trace.Entry{Type: trace.Reconcile, Object: key, Text: c.name})
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v", cause)
				site := panicSite()
				c.manager.record(&trace.Entry{Type: trace.Panic, Object: key, Text: fmt.Sprintf("%v (in %s)", cause, site), Source: site, Failed: true})
			}
			outcome := &trace.Entry{Type: trace.Result, Object: key, Text: "done"}
			if err != nil {
				outcome.Text, outcome.Failed = err.Error(), true
			} else if result.RequeueAfter > 0 {
				outcome.Text = "again in " + result.RequeueAfter.String()
			}
			c.manager.record(outcome)
		}()
		return next.Reconcile(ctx, request)
	})
}

// panicSite names the function and line that panicked. Call it from the deferred function.
func panicSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") || !more {
			return fmt.Sprintf("%s, line %d", frame.Function, frame.Line)
		}
	}
}
