package pace

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/loop"
)

// Wall is the Pacer that ties the world's clock to the wall's.
//
// With a MaxWait, a longer wait makes the world's clock run faster than the wall's. Cloud
// delays, faults and waits then still end in the order in which the scenario has them.
type Wall struct {
	Loop     *loop.Loop
	Operator Operator
	// MaxWait is the most wall time that a wait or a delay in the cloud takes. Unset means no limit.
	MaxWait time.Duration
	// CloudBusyUntil returns when all that is under way in the cloud will be over. It is zero if nothing is.
	CloudBusyUntil func() time.Time

	shortened []string
}

// Pass waits in wall time, and serves the operator meanwhile.
func (w *Wall) Pass(duration time.Duration, done func() bool) error {
	if done == nil {
		return w.wait(duration)
	}
	return w.waitUntil(duration, done)
}

// wait lets a duration pass on the world's clock.
func (w *Wall) wait(duration time.Duration) error {
	rate := w.newRate()
	rate.speed = w.speedFor(duration, "a wait of "+duration.String())
	if rate.speed > 1 && duration >= invariant.BusySpan {
		w.Loop.Judge.Doubt("hot-loop", fmt.Sprintf("a loop shows only over %s, and a wait of %s was shortened", invariant.BusySpan, duration))
	}
	end := w.now().Add(duration)
	for {
		if err := w.Operator.CatchUp(); err != nil {
			return err
		}
		if !w.now().Before(end) {
			return w.Operator.AwaitIdle()
		}
		w.advance(rate, end)
	}
}

// waitUntil gives the operator the whole limit in wall time, since that is what its requeues take.
// Only the cloud's delays are hurried.
func (w *Wall) waitUntil(limit time.Duration, done func() bool) error {
	rate, giveUp := w.newRate(), time.Now().Add(limit)
	for {
		if err := w.Operator.CatchUp(); err != nil {
			return err
		}
		if done() {
			return nil
		}
		w.hurryCloud(rate)
		if time.Now().After(giveUp) {
			break
		}
		w.advance(rate, rate.worldTimeAt(giveUp))
	}
	err := w.Operator.AwaitIdle()
	done() // The caller reports what it saw last, which should be the state at the end.
	return err
}

// advance sleeps until the world next has something to do, or the operator asks for
// something, or the end comes. It moves the clock as far as the wall's has got.
func (w *Wall) advance(rate *rate, end time.Time) {
	next := w.Loop.NextDue(end)
	alarm := time.NewTimer(rate.wallUntil(next))
	defer alarm.Stop()
	work := w.Operator.Listen(alarm.C)
	rate.update()
	if rate.world.Before(next) {
		next = rate.world
	}
	w.Loop.Clock.AdvanceTo(next)
	if work != nil {
		work()
	}
}

// hurryCloud sets the speed so that each delay in the cloud is over within MaxWait.
func (w *Wall) hurryCloud(r *rate) {
	busyUntil := w.CloudBusyUntil()
	switch {
	case !busyUntil.After(w.now()) && r.speed > 1:
		r.speed, r.world, r.wall = 1, w.now(), time.Now()
	case busyUntil.After(r.hurriedUntil):
		r.update()
		r.speed = max(r.speed, w.speedFor(busyUntil.Sub(w.now()), "the cloud's delays"))
		r.hurriedUntil = busyUntil
	}
}

// speedFor returns the speed at which a span takes MaxWait at most, and notes what is shortened by it.
func (w *Wall) speedFor(span time.Duration, what string) float64 {
	if !w.Shortens(span) {
		return 1
	}
	if !slices.Contains(w.shortened, what) {
		w.shortened = append(w.shortened, what)
	}
	return float64(span) / float64(w.MaxWait)
}

// Shortens reports whether a wait is longer than MaxWait.
func (w *Wall) Shortens(wait time.Duration) bool { return w.MaxWait > 0 && wait > w.MaxWait }

// Shortened lists the waits that were.
func (w *Wall) Shortened() string {
	if len(w.shortened) == 0 {
		return ""
	}
	return fmt.Sprintf("shortened to %s each: %s", w.MaxWait, strings.Join(w.shortened, ", "))
}

func (w *Wall) now() time.Time { return w.Loop.Clock.Now() }

func (w *Wall) newRate() *rate { return &rate{speed: 1, world: w.now(), wall: time.Now()} }

// rate converts between the two clocks during one wait.
type rate struct {
	// speed is the time that passes in the world in one unit of wall time.
	speed float64
	// world is how far the world's clock should have got at the wall time wall.
	world, wall time.Time
	// hurriedUntil is the end of the cloud's longest delay that speed allows for.
	hurriedUntil time.Time
}

// update brings world and wall up to the present.
func (r *rate) update() {
	now := time.Now()
	r.world, r.wall = r.worldTimeAt(now), now
}

func (r *rate) worldTimeAt(wall time.Time) time.Time {
	return r.world.Add(time.Duration(float64(wall.Sub(r.wall)) * r.speed))
}

func (r *rate) wallUntil(world time.Time) time.Duration {
	return time.Duration(float64(world.Sub(r.world))/r.speed) - time.Since(r.wall)
}
