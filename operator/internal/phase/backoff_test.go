package phase

import (
	"errors"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

func TestRetryDelay(t *testing.T) {
	for _, tc := range []struct {
		earlier   int
		permanent bool
		jitter    float64
		want      time.Duration
	}{
		{0, false, 0, 5 * time.Second},
		{0, false, 0.5, 4500 * time.Millisecond},
		{3, false, 0, 40 * time.Second},
		{0, true, 0, 30 * time.Second},
		{4, true, 0, 5 * time.Minute},
		{1000, false, 0, 5 * time.Minute},
		{1000, true, 0.5, 270 * time.Second},
	} {
		if got := retryDelay(tc.earlier, tc.permanent, tc.jitter); got != tc.want {
			t.Errorf("%+v: got %v", tc, got)
		}
	}
}

func TestBackoffFollowsOneObjectsRunOfFailures(t *testing.T) {
	var b backoff
	now, one, other := time.Unix(0, 0), types.NamespacedName{Name: "one"}, types.NamespacedName{Name: "other"}
	broken := errors.New("broken")
	for i, step := range []struct {
		after   time.Duration
		key     types.NamespacedName
		failure Outcome
		want    time.Duration
	}{
		{0, one, Fail("A", broken), 5 * time.Second},
		{2 * time.Second, one, Fail("A", broken), 3 * time.Second},
		{3 * time.Second, one, Fail("A", broken), 10 * time.Second},
		{0, other, Fail("A", broken), 5 * time.Second},
		{0, one, Fail("B", broken), 5 * time.Second},
		{0, one, Fail("B", &cloud.Error{Status: 429, RetryAfter: 20 * time.Minute}), 20 * time.Minute},
	} {
		now = now.Add(step.after)
		if got := b.fail(step.key, step.failure, now, 0); got != step.want {
			t.Errorf("step %d: got %v, want %v", i, got, step.want)
		}
	}
	if got := b.embargo(one, now.Add(time.Minute)); got != 19*time.Minute {
		t.Errorf("the embargo has %v left, want 19m", got)
	}
	if got := b.embargo(other, now); got != 0 {
		t.Errorf("an object that got no Retry-After has an embargo of %v", got)
	}
	if b.forget(one); b.last(one).reason != "" || b.last(other).reason == "" {
		t.Error("forget must end one object's run and no other")
	}
}
