package world

import (
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/outside"
	"github.com/seatrial/seatrial/internal/ports"
)

const (
	// No event says that another process has nothing to do. It is at rest after restBeats beats in a
	// row at which it has asked for nothing, is owed no event, and has no thread that could run. That
	// outlasts the sleeps of client-go's rate limit, its wait for caches, and Cluster API's patch helper.
	beat, restBeats = 50 * time.Millisecond, 6
	// restPatience is how long a step waits for an operator that never rests.
	restPatience = 20 * time.Second
	// startPatience only has to catch a hang.
	startPatience = 2 * time.Minute
	// instant is how long "now" lasts for an assertion.
	instant = 3 * time.Second
)

// settle serves the operator until it is at rest. The clock stands still, as it does in virtual time.
func (g *guest) settle() error {
	beats := time.NewTicker(beat)
	defer beats.Stop()
	busySince := time.Now()
	for calm, served := 0, g.served; ; {
		if err := g.catchUp(); err != nil {
			return err
		}
		if served != g.served {
			calm, served = 0, g.served
		}
		run := g.running.Load()
		switch {
		case run == nil || !g.stirred || calm == restBeats:
			g.rest()
			return nil
		case !run.up.Load():
			busySince = time.Now()
		case time.Since(busySince) > restPatience:
			g.doubt("hot-loop", fmt.Sprintf("the operator was still busy %s after a step, and its reconciles cannot be counted", restPatience))
			return nil
		}
		if work := g.listen(beats.C); work != nil {
			work()
		} else if calm++; !g.isUp(run) || slices.ContainsFunc(run.watches, (*watch).isBehind) || outside.Busy(run.process.PID()) {
			calm = 0
		}
	}
}

func (g *guest) rest() {
	g.stirred = false
	for _, i := range g.invariants {
		if i.Rested != nil {
			i.Rested()
		}
	}
}

// isUp reports whether the operator has started, and fails the scenario if that takes too long.
func (g *guest) isUp(run *incarnation) bool {
	if run.up.Load() {
		return true
	}
	lacking := ""
	if len(run.watches) == 0 {
		lacking = "watched nothing in the API server"
	} else if g.family.Outside.Profile.HasWebhooks() && !run.servesWebhooks() {
		lacking = "served no webhooks on " + net.JoinHostPort(ports.Loopback, run.webhookPort)
	}
	if lacking != "" && time.Since(run.began) > startPatience {
		g.fail(fmt.Errorf("the operator has %s, %s after it was started", lacking, startPatience))
	}
	run.up.Store(lacking == "")
	return lacking == ""
}

// Eventually is check, except that an outside operator, which may be asleep in
// mid-reconcile, has a few seconds to make it hold. The clock stands still.
func (w *World) Eventually(check func() error) error {
	if w.guest == nil {
		return check()
	}
	for alarm := time.After(instant); ; {
		err := check()
		if err == nil {
			return nil
		}
		work := w.guest.listen(alarm)
		if work == nil {
			return err
		}
		work()
		if err := w.guest.catchUp(); err != nil {
			return err
		}
	}
}

// pace ties the world's clock to the wall's while time passes. A shortened wait makes it run faster,
// so that cloud delays, faults and waits still end in the order in which the scenario has them.
type pace struct {
	// speed is the time that passes in the world in one unit of wall time.
	speed float64
	// due is how far the world's clock should have got at the wall time last.
	due, last time.Time
	// horizon is the end of the cloud's longest delay that speed allows for.
	horizon time.Time
}

func (p *pace) follow() {
	now := time.Now()
	p.due, p.last = p.due.Add(time.Duration(float64(now.Sub(p.last))*p.speed)), now
}

func (p *pace) wallUntil(t time.Time) time.Duration {
	return time.Duration(float64(t.Sub(p.due))/p.speed) - time.Since(p.last)
}

func (g *guest) maxWait() time.Duration { return g.family.Outside.Profile.MaxWait }

// speedFor returns the speed at which a span takes maxWait at most.
func (g *guest) speedFor(span time.Duration, what string) float64 {
	if g.maxWait() == 0 || span <= g.maxWait() {
		return 1
	}
	if !slices.Contains(g.shortened, what) {
		g.shortened = append(g.shortened, what)
	}
	return float64(span) / float64(g.maxWait())
}

// pass is World.Pass. With done, the duration is in wall time, since that is what the operator's requeues take.
func (g *guest) pass(duration time.Duration, done func() bool) error {
	g.pace = pace{speed: 1, due: g.Now(), last: time.Now()}
	end, giveUp := g.Now().Add(duration), time.Now().Add(duration)
	if done == nil {
		g.pace.speed = g.speedFor(duration, "a wait of "+duration.String())
		if g.pace.speed > 1 && duration >= invariant.BusySpan {
			g.doubt("hot-loop", fmt.Sprintf("a loop shows only over %s, and a wait of %s was shortened", invariant.BusySpan, duration))
		}
	}
	for {
		if err := g.catchUp(); err != nil || done != nil && done() {
			return err
		}
		if done != nil {
			g.hurryCloud()
			end = g.pace.due.Add(time.Duration(float64(giveUp.Sub(g.pace.last)) * g.pace.speed))
		}
		if done == nil && !g.Now().Before(end) || done != nil && time.Now().After(giveUp) {
			break
		}
		next := g.nextStop(end)
		alarm := time.NewTimer(g.pace.wallUntil(next))
		work := g.listen(alarm.C)
		alarm.Stop()
		if g.pace.follow(); g.pace.due.Before(next) {
			next = g.pace.due
		}
		if err := g.clock.AdvanceTo(g.ctx, next); work != nil {
			work() // Its visitor waits, even if the scenario is over.
		} else if err != nil {
			return err
		}
	}
	err := g.settle()
	if done != nil {
		done()
	}
	return err
}

// hurryCloud sets the speed so that each delay in the cloud is over within maxWait.
func (g *guest) hurryCloud() {
	p, horizon := &g.pace, g.cloud.LastChange()
	for _, w := range g.waiting {
		if w.until.After(horizon) {
			horizon = w.until
		}
	}
	if !horizon.After(g.Now()) && p.speed > 1 {
		p.speed, p.due, p.last = 1, g.Now(), time.Now()
	} else if horizon.After(p.horizon) {
		p.follow()
		p.speed, p.horizon = max(p.speed, g.speedFor(horizon.Sub(g.Now()), "the cloud's delays")), horizon
	}
}

// nextStop is when the world next has something to do, or the end if that comes first.
func (g *guest) nextStop(end time.Time) time.Time {
	next := g.nextDue(end)
	for _, w := range g.waiting {
		if !w.until.IsZero() && w.until.Before(next) {
			next = w.until
		}
	}
	return next
}
