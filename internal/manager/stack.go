package manager

import (
	"context"
	"fmt"
	"path"
	"runtime/pprof"
	"strings"
)

// LabelGoroutines marks the calling goroutine, and all that it goes on to start, so that ReconcileStack can find them.
func LabelGoroutines(ctx context.Context, label string) {
	pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("world", label)))
}

// ReconcileStack returns the stack of the reconcile that is under way among the goroutines with a label,
// innermost call first. It leaves out the frames below the reconciler, and any reconcile that is suspended.
//
// Go gives another goroutine's stack with its labels only as the text of a profile. A reconcile is
// known in it by the frame of controller.traced.
func ReconcileStack(label string) (frames []string) {
	var text strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&text, 1) // A Builder takes all that it is given.
	for goroutine := range strings.SplitSeq(text.String(), "\n\n") {
		within, _, reconciling := strings.Cut(goroutine, "(*controller).traced.")
		if !reconciling || !strings.Contains(within, label) || strings.Contains(within, "manager.Suspend") {
			continue
		}
		for line := range strings.Lines(within) {
			// A frame reads: #, address, function+offset, file:line.
			fields := strings.Fields(line)
			if len(fields) >= 4 && fields[0] == "#" && strings.HasPrefix(fields[1], "0x") {
				function, _, _ := strings.Cut(fields[2], "+0x")
				frames = append(frames, fmt.Sprintf("%s  %s", path.Base(function), path.Base(fields[len(fields)-1])))
			}
		}
	}
	return frames
}
