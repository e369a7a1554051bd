package world

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/seatrial/seatrial/internal/trace"
)

// endWith makes the world end with a context, but only after noting where its
// reconcile stands: one that hangs may return as soon as it is told to.
func (w *World) endWith(ctx context.Context) {
	// Every goroutine of the world descends from this one, and inherits its label.
	label := fmt.Sprintf("%p", w)
	pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("world", label)))
	inner, cancel := context.WithCancel(context.WithoutCancel(ctx))
	release := context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			stack := w.hangingStack(label)
			w.mu.Lock()
			w.stuckAt = stack
			w.mu.Unlock()
		}
		cancel()
	})
	w.ctx, w.cancel = inner, func() { release(); cancel() }
}

// lastChance is how long the reconcile that is under way when wall time runs out has to return.
const lastChance = 3 * time.Second

// hangingStack returns the stack of the operator's reconcile if that hangs, and otherwise nil.
// On a machine that is stalled or slow, some reconcile is nearly always under way when wall time
// runs out. Such a one either returns soon, or is waiting for the API server.
func (w *World) hangingStack(label string) []string {
	returned := make(chan struct{})
	w.mu.Lock()
	w.turnEnded = returned
	w.mu.Unlock()
	if actor, _ := w.subject(); actor != trace.Operator {
		return nil
	}
	select {
	case <-returned:
		return nil
	case <-time.After(lastChance):
	}
	stack := reconcileStack(label)
	if slices.ContainsFunc(stack, func(frame string) bool { return strings.Contains(frame, "(*API).transport.") }) {
		return nil
	}
	return stack
}

// StuckAt returns the stack of the reconcile that hung when wall time ran out, innermost call first. It is nil if none did.
func (w *World) StuckAt() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.stuckAt
}

func reconcileStack(label string) (frames []string) {
	var profile strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // A Builder takes all that it is given.
	for goroutine := range strings.SplitSeq(profile.String(), "\n\n") {
		within, _, reconciling := strings.Cut(goroutine, "(*controller).traced.")
		if !reconciling || !strings.Contains(within, label) || strings.Contains(within, "manager.Suspend") {
			continue
		}
		for line := range strings.Lines(within) {
			// A frame reads: #, address, function+offset, file:line.
			if fields := strings.Fields(line); len(fields) >= 4 && fields[0] == "#" && strings.HasPrefix(fields[1], "0x") {
				function, _, _ := strings.Cut(fields[2], "+0x")
				frames = append(frames, fmt.Sprintf("%s  %s", path.Base(function), path.Base(fields[len(fields)-1])))
			}
		}
	}
	return frames
}
