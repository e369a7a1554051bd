// Package loop does the work of a world, one piece at a time.
//
// Nothing in a world acts of its own accord. Each part that has work to do is a [Participant].
// The loop shows every participant all that has changed, which makes them queue turns with the
// scheduler. It then runs one turn that is due, and begins again. When no turn is due, the world
// has settled. The loop never moves the clock: package pace does, between two such rounds.
package loop

import (
	"context"
	"fmt"
	"time"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/judge"
	"github.com/seatrial/seatrial/internal/scheduler"
)

// A Participant has work to do in a world: a cloud, Cluster API, the garbage collector, the operator's driver.
type Participant interface {
	// Deliver shows it every change so far, and the present time.
	Deliver() error
	// NextDue returns when it next needs a delivery, if it has timers besides its turns in the scheduler.
	NextDue() (time.Time, bool)
}

// NoTimers is for a Participant to embed if it queues all its work with the scheduler.
type NoTimers struct{}

// NextDue finds nothing.
func (NoTimers) NextDue() (time.Time, bool) { return time.Time{}, false }

// Options configure a Loop. All are required.
type Options struct {
	Clock     *clock.Virtual
	Scheduler *scheduler.Scheduler
	Current   *scheduler.Current
	Judge     *judge.Judge
}

// Loop runs the turns of one world. Call its methods from one goroutine.
type Loop struct {
	Options
	ctx          context.Context
	participants []Participant
}

// New returns a loop with no participants. Its turns get the context.
func New(ctx context.Context, options Options) *Loop { return &Loop{Options: options, ctx: ctx} }

// Add adds participants. They get their deliveries in the order in which they were added.
func (l *Loop) Add(participants ...Participant) {
	l.participants = append(l.participants, participants...)
}

// RunDue does all the work that is due at this instant. It stops at the first failure, and returns it.
func (l *Loop) RunDue() error {
	taken := map[scheduler.Turn]int{}
	for l.Judge.Err() == nil {
		if err := l.deliver(); err != nil {
			l.Judge.Fail(err)
			break
		}
		turn, due := l.Scheduler.Take(l.Clock.Now())
		if !due {
			// A claim can also depend on the time, or on a held reply, and neither leaves an entry.
			l.Judge.RunStandingChecks()
			break
		}
		taken[turn]++
		if taken[turn] > invariant.EndlessReconciles && isReconcile(turn) {
			// Only a scenario that waives the hot-loop invariant gets here. Time must still be able to pass.
			l.Scheduler.Add(turn, l.Clock.Now().Add(time.Minute))
			continue
		}
		l.Run(turn)
	}
	return l.Judge.Err()
}

func isReconcile(turn scheduler.Turn) bool {
	_, key := turn.Worker.Subject(turn.Item)
	return key != object.Key{}
}

func (l *Loop) deliver() error {
	for _, participant := range l.participants {
		if err := participant.Deliver(); err != nil {
			return err
		}
	}
	return nil
}

// Run runs one turn at once. A turn that fails stays the current one, so that the report can name it.
func (l *Loop) Run(turn scheduler.Turn) {
	l.Current.Set(turn)
	if err := turn.Worker.Work(l.ctx, turn.Item); err != nil {
		l.Judge.Fail(fmt.Errorf("%s: %w", turn.Worker.Name(), err))
		return
	}
	l.Current.Set(scheduler.Turn{})
}

// Schedule queues a turn for a worker that has a single item, after a delay.
func (l *Loop) Schedule(worker scheduler.Worker, after time.Duration) {
	l.Scheduler.Add(scheduler.Turn{Worker: worker}, l.Clock.Now().Add(after))
}

// NextDue returns when there is next something to do, or the deadline if that comes first.
func (l *Loop) NextDue(deadline time.Time) time.Time {
	consider := func(at time.Time, found bool) {
		if found && at.Before(deadline) {
			deadline = at
		}
	}
	consider(l.Scheduler.NextDue())
	for _, participant := range l.participants {
		consider(participant.NextDue())
	}
	return deadline
}
