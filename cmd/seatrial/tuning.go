package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/seatrial/seatrial/internal/runner"
)

// tuneRuntime changes only what the user has not set.
func tuneRuntime() {
	if os.Getenv("GOGC") == "" {
		// Most of what a scenario allocates is soon garbage, so a larger heap costs little. With Go's default,
		// collecting takes a tenth of the processor time.
		debug.SetGCPercent(300)
	}
	// A thread that queues behind a busy API server keeps its place in Go's scheduler, while another core idles.
	if threads := 2 * runner.DefaultParallel(); os.Getenv("GOMAXPROCS") == "" && threads > runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(threads)
	}
}
