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
		debug.SetGCPercent(300) // Little lives long, and collecting takes a tenth of the time.
	}
	// A thread that queues behind a busy API server keeps its place in Go's scheduler, while another core idles.
	if threads := 2 * runner.DefaultParallel(); os.Getenv("GOMAXPROCS") == "" && threads > runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(threads)
	}
}
