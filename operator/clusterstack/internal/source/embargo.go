package source

import (
	"context"
	"errors"
	"sync"
	"time"

	"k8s.io/utils/clock"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// The names of the calls to a source.
const (
	listReleases = "list releases"
	getRelease   = "get release"
	getAsset     = "get asset"
)

// caller makes the calls to one source. A rate limit is on the account, so once
// one is met, no call goes out for any object until it is over.
type caller struct {
	calls *cloud.Caller
	clock clock.PassiveClock
	// impliedBreak is how long to stay away after a refusal that names no time. Unset means not at all.
	impliedBreak func(*cloud.Error) time.Duration

	mu      sync.Mutex
	refusal cloud.Error
	until   time.Time
}

func call[T any](ctx context.Context, c *caller, op string, do func(context.Context) (T, error)) (result T, err error) {
	if err := c.embargo(op); err != nil {
		return result, err
	}
	result, err = cloud.Call(ctx, c.calls, op, do)
	failure, ok := errors.AsType[*cloud.Error](err)
	if ok && failure.RetryAfter == 0 && c.impliedBreak != nil {
		failure.RetryAfter = c.impliedBreak(failure)
	}
	if ok && failure.RetryAfter > 0 {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.refusal, c.until = *failure, c.clock.Now().Add(failure.RetryAfter)
	}
	return result, err
}

// embargo repeats the source's refusal for as long as it holds.
func (c *caller) embargo(op string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.clock.Now()
	if !now.Before(c.until) {
		return nil
	}
	refusal := c.refusal
	refusal.Op, refusal.RetryAfter = op, c.until.Sub(now)
	return &refusal
}
