package batch

import (
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// timerSlack is how late a timer may ring. Go's monitor thread would otherwise wake every 70 microseconds.
const timerSlack = 4 * time.Millisecond

// Start calls start, whose processes then have lazy timers and do not preempt the one that wakes them.
// Their share of the processor stays the same.
func Start(start func() error) error {
	done := make(chan error)
	go func() {
		// A process inherits both settings from the thread that forks it, and this one ends with the goroutine.
		runtime.LockOSThread()
		// A sandbox that refuses either only costs time.
		_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(timerSlack.Nanoseconds()), 0, 0, 0)
		if attributes, err := unix.SchedGetAttr(0, 0); err == nil && attributes.Policy == unix.SCHED_NORMAL {
			attributes.Policy = unix.SCHED_BATCH
			_ = unix.SchedSetAttr(0, attributes, 0)
		}
		done <- start()
	}()
	return <-done
}
