package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/utils/ptr"

	"github.com/seatrial/seatrial/internal/manager"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

// returnGrace is how long the reconcile that is under way when wall time runs out has to return.
const returnGrace = 3 * time.Second

// Timeout ends a world when its context does. If that is for lack of wall time, it first looks
// whether a reconcile hangs, and where. One that hangs may return as soon as it is told to end.
type Timeout struct {
	// ctx is what all parts of the world get. It ends just after the context that Begin was given.
	ctx    context.Context
	cancel context.CancelFunc

	stack atomic.Pointer[[]string]
}

func newTimeout(ctx context.Context, current *scheduler.Current) *Timeout {
	t := &Timeout{}
	// Every goroutine of the world descends from this one, and inherits its label.
	label := fmt.Sprintf("%p", t)
	manager.LabelGoroutines(ctx, label)
	inner, cancel := context.WithCancel(context.WithoutCancel(ctx))
	release := context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			t.stack.Store(new(hangingStack(current, label)))
		}
		cancel()
	})
	t.ctx = inner
	t.cancel = func() {
		release()
		cancel()
	}
	return t
}

// hangingStack returns the stack of the operator's reconcile if that hangs, and otherwise nil.
// On a machine that is stalled or slow, some reconcile is nearly always under way when wall time
// runs out. Such a one either returns soon, or is waiting for the API server.
func hangingStack(current *scheduler.Current, label string) []string {
	returned := current.Ended()
	if actor, _ := current.Subject(); actor != trace.Operator {
		return nil
	}
	select {
	case <-returned:
		return nil
	case <-time.After(returnGrace):
	}
	stack := manager.ReconcileStack(label)
	if slices.ContainsFunc(stack, func(frame string) bool { return strings.HasPrefix(frame, "gateway.") }) {
		return nil
	}
	return stack
}

// Stack returns that of the reconcile that hung when wall time ran out, innermost call first. It is nil if none did.
func (t *Timeout) Stack() []string { return ptr.Deref(t.stack.Load(), nil) }
