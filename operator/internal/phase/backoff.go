package phase

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

const (
	firstRetry     = 5 * time.Second
	firstSlowRetry = 30 * time.Second
	maxRetry       = 5 * time.Minute
	jitterShare    = 0.2

	// checkInterval is the longest an object goes without being compared with the cloud.
	checkInterval = 10 * time.Minute
)

// retryDelay doubles with each earlier failure. Jitter only shortens it, so the limit holds.
func retryDelay(earlierFailures int, permanent bool, jitter float64) time.Duration {
	first := firstRetry
	if permanent {
		first = firstSlowRetry
	}
	delay := min(first<<min(earlierFailures, 10), maxRetry)
	return (delay - time.Duration(float64(delay)*jitterShare*jitter)).Round(time.Millisecond)
}

// backoff remembers each object's run of failures.
type backoff struct {
	mu   sync.Mutex
	runs map[types.NamespacedName]failureRun
}

type failureRun struct {
	reason string
	// earlier counts the failures before the one that set due, the time of the next planned try.
	earlier   int
	due       time.Time
	notBefore time.Time
	handover
}

// handover is what the last pass of a failing object leaves to the next.
type handover struct {
	// stored says whether its changes to the metadata and the spec reached the API server.
	stored bool
	// bookmark is where a rate limit stopped it, if one did.
	bookmark *cloud.Bookmark
}

// fail counts a failure and returns the time to the next try. A new reason starts a new run.
// A try that an event brought forward does not count, or a burst of events would use up the quick retries.
func (b *backoff) fail(key types.NamespacedName, failure Outcome, now time.Time, jitter float64) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	run, known := b.runs[key]
	switch {
	case !known || run.reason != failure.reason:
		run = failureRun{reason: failure.reason, handover: run.handover}
	case !now.Before(run.due):
		run.earlier++
	}
	if !now.Before(run.due) {
		run.due = now.Add(retryDelay(run.earlier, failure.permanent, jitter))
	}
	run.notBefore = now.Add(failure.retryAfter())
	if b.runs == nil {
		b.runs = map[types.NamespacedName]failureRun{}
	}
	b.runs[key] = run
	return max(run.due.Sub(now), failure.retryAfter())
}

// embargo is what remains of a Retry-After, which a watch event must not cut short.
func (b *backoff) embargo(key types.NamespacedName, now time.Time) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return max(b.runs[key].notBefore.Sub(now), 0)
}

// last returns the object's run, or the zero value if it is not failing.
func (b *backoff) last(key types.NamespacedName) failureRun {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.runs[key]
}

// leave keeps a handover if the object is failing.
func (b *backoff) leave(key types.NamespacedName, h handover) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if run, known := b.runs[key]; known {
		run.handover = h
		b.runs[key] = run
	}
}

func (b *backoff) forget(key types.NamespacedName) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.runs, key)
}
