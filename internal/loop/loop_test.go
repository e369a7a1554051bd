package loop_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/judge"
	"github.com/seatrial/seatrial/internal/loop"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

var errBoom = errors.New("boom")

func newLoop(t *testing.T) *loop.Loop {
	now, current := &clock.Virtual{}, &scheduler.Current{}
	verdict := judge.New(t.Context(), judge.Options{Trace: trace.New("test", 1, nil), Clock: now, Current: current})
	return loop.New(t.Context(), loop.Options{Clock: now, Scheduler: scheduler.New(1), Current: current, Judge: verdict})
}

// actor is both a participant and a worker, and does the same as either.
type actor struct {
	do      func() error
	subject object.Key
	// timer is unset if it has none.
	timer time.Time
}

func (a *actor) Deliver() error                                   { return a.do() }
func (a *actor) NextDue() (time.Time, bool)                       { return a.timer, !a.timer.IsZero() }
func (a *actor) Name() string                                     { return "actor" }
func (a *actor) Work(context.Context, types.NamespacedName) error { return a.do() }

func (a *actor) Subject(types.NamespacedName) (trace.Actor, object.Key) {
	return trace.Operator, a.subject
}

// says returns an actor that adds a word to a log.
func says(log *[]string, word string) *actor {
	return &actor{do: func() error {
		*log = append(*log, word)
		return nil
	}}
}

func TestEveryTurnComesBetweenDeliveriesInOrder(t *testing.T) {
	g, l := gomega.NewWithT(t), newLoop(t)
	var log []string
	l.Add(says(&log, "first"))
	l.Add(says(&log, "second"))
	l.Schedule(says(&log, "turn"), 0)
	l.Schedule(says(&log, "not due"), time.Nanosecond)
	l.Judge.Uphold(says(&log, "settled").do)

	g.Expect(l.RunDue()).To(gomega.Succeed())
	g.Expect(log).To(gomega.Equal([]string{"first", "second", "turn", "first", "second", "settled"}))
	g.Expect(l.Clock.Elapsed()).To(gomega.BeZero())
	g.Expect(l.Current.Turn()).To(gomega.BeZero())
}

func TestATurnThatFailsEndsTheLoopAndStaysCurrent(t *testing.T) {
	g, l := gomega.NewWithT(t), newLoop(t)
	var log []string
	failing := &actor{do: func() error {
		l.Schedule(says(&log, "too late"), 0)
		return errBoom
	}}
	l.Schedule(failing, 0)

	g.Expect(l.RunDue()).To(gomega.MatchError("actor: boom"))
	g.Expect(log).To(gomega.BeEmpty())
	g.Expect(l.Current.Turn().Worker).To(gomega.BeIdenticalTo(failing))
}

func TestADeliveryThatFailsEndsTheLoop(t *testing.T) {
	g, l := gomega.NewWithT(t), newLoop(t)
	var log []string
	l.Add(&actor{do: func() error { return errBoom }}, says(&log, "delivery"))
	l.Schedule(says(&log, "turn"), 0)

	g.Expect(l.RunDue()).To(gomega.MatchError(errBoom))
	g.Expect(log).To(gomega.BeEmpty())
}

func TestNextDueIsTheEarliestOfDeadlineTurnsAndTimers(t *testing.T) {
	g, l := gomega.NewWithT(t), newLoop(t)
	at := clock.Start().Add
	l.Add(&actor{})
	g.Expect(l.NextDue(at(time.Hour))).To(gomega.Equal(at(time.Hour)))
	l.Schedule(&actor{}, 2*time.Minute)
	g.Expect(l.NextDue(at(time.Hour))).To(gomega.Equal(at(2 * time.Minute)))
	l.Add(&actor{timer: at(time.Minute)}, &actor{timer: at(3 * time.Minute)})
	g.Expect(l.NextDue(at(time.Hour))).To(gomega.Equal(at(time.Minute)))
	g.Expect(l.NextDue(at(time.Second))).To(gomega.Equal(at(time.Second)))
}

func TestOnlyAnEndlessReconcileIsPutOff(t *testing.T) {
	const wanted = 2 * invariant.EndlessReconciles
	for _, c := range []struct {
		subject object.Key
		runs    int
		next    time.Duration
	}{
		{object.Key{Kind: "ToyCluster", Name: "a"}, invariant.EndlessReconciles, time.Minute},
		// Work that is for no one object may rightly take many turns.
		{object.Key{}, wanted, time.Hour},
	} {
		g, l := gomega.NewWithT(t), newLoop(t)
		runs, worker := 0, &actor{subject: c.subject}
		worker.do = func() error {
			runs++
			if runs < wanted {
				l.Schedule(worker, 0)
			}
			return nil
		}
		l.Schedule(worker, 0)

		g.Expect(l.RunDue()).To(gomega.Succeed())
		g.Expect(runs).To(gomega.Equal(c.runs))
		g.Expect(l.NextDue(clock.Start().Add(time.Hour))).To(gomega.Equal(clock.Start().Add(c.next)))
	}
}
