package judge_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/judge"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

var errFirst, errSecond = errors.New("first"), errors.New("second")

func newJudge(ctx context.Context) (*judge.Judge, judge.Options) {
	options := judge.Options{Trace: trace.New("test", 1, func() []string { return nil }), Clock: &clock.Virtual{}, Current: &scheduler.Current{}}
	return judge.New(ctx, options), options
}

// forbid returns an invariant that every entry of a type breaks.
func forbid(name string, forbidden trace.Type) invariant.Invariant {
	return invariant.Invariant{Name: name, Observe: func(e *trace.Entry) error {
		if e.Type == forbidden {
			return errors.New(e.Text)
		}
		return nil
	}}
}

func TestTheFirstFailureStands(t *testing.T) {
	g := gomega.NewWithT(t)
	j, _ := newJudge(t.Context())
	j.Enforce([]invariant.Invariant{{Name: "late", AtEnd: func() error { return errSecond }}}, nil)
	j.Fail(nil)
	g.Expect(j.Err()).To(gomega.Succeed())
	j.Fail(errFirst)
	j.Fail(errSecond)
	g.Expect(j.Finish()).To(gomega.MatchError(errFirst))
	g.Expect(j.Failures()).To(gomega.Equal([]error{errFirst, &judge.Violation{Invariant: "late", Cause: errSecond}}))
}

func TestEachInvariantFailsOnceUnlessItIsWaived(t *testing.T) {
	j, _ := newJudge(t.Context())
	j.Enforce([]invariant.Invariant{forbid("a", trace.Log), forbid("waived", trace.Log), forbid("b", trace.Panic)}, []string{"waived"})
	j.Record(&trace.Entry{Type: trace.Log, Text: "one"})
	j.Record(&trace.Entry{Type: trace.Log, Text: "two"})
	j.Record(&trace.Entry{Type: trace.Panic, Text: "three"})
	gomega.NewWithT(t).Expect(j.Failures()).To(gomega.HaveExactElements(
		gomega.MatchError(`the invariant "a" is broken: one`), gomega.MatchError(`the invariant "b" is broken: three`)))
}

func TestABreakdownLeavesNoVerdict(t *testing.T) {
	g := gomega.NewWithT(t)
	j, _ := newJudge(t.Context())
	j.Fail(errors.New("a failure"))
	g.Expect(j.BreakDown(errFirst)).To(gomega.MatchError(errFirst))
	g.Expect(j.BreakDown(errSecond)).To(gomega.MatchError(errSecond))
	j.ClearFailures()
	j.Fail(errors.New("another failure"))
	g.Expect(j.Err()).To(gomega.MatchError(errFirst))
}

func TestNothingIsRecordedAfterTheEnd(t *testing.T) {
	g := gomega.NewWithT(t)
	ctx, cancel := context.WithCancel(t.Context())
	j, options := newJudge(ctx)
	options.Clock.AdvanceTo(clock.Start().Add(time.Minute))
	j.Record(&trace.Entry{Type: trace.Step})
	cancel()
	j.Record(&trace.Entry{Type: trace.Panic})
	_ = j.BreakDown(errFirst)
	g.Expect(options.Trace.Entries()).To(gomega.Equal([]*trace.Entry{{Type: trace.Step, At: time.Minute}}))
	g.Expect(j.Broken()).To(gomega.Succeed())
	g.Expect(j.Err()).To(gomega.MatchError(context.Canceled))
}

func TestAStandingCheckSeesWhatIsWrongForAnInstant(t *testing.T) {
	for _, e := range []*trace.Entry{
		{Type: trace.Change, Change: &stored.Change{}}, {Type: trace.Resource}, {Type: trace.Event}, {Type: trace.Lifecycle},
		{Type: trace.Call, Call: &fakecloud.Call{Verb: fakecloud.Get}}, {Type: trace.Write, Actor: trace.Operator},
	} {
		j, _ := newJudge(t.Context())
		claim := errFirst
		j.Uphold(func() error { return claim })
		j.Record(e)
		claim = nil
		j.RunStandingChecks()
		gomega.NewWithT(t).Expect(j.Finish()).To(gomega.MatchError(errFirst), "after a %s", e.Type)
	}
}

func TestReleasingAStandingCheckKeepsTheOthers(t *testing.T) {
	j, _ := newJudge(t.Context())
	release := j.Uphold(func() error { return errFirst })
	j.Uphold(func() error { return errSecond })
	release()
	j.RunStandingChecks()
	gomega.NewWithT(t).Expect(j.Err()).To(gomega.MatchError(errSecond))
}

func TestDoubtsAreNotedUnlessWaivedOrSettled(t *testing.T) {
	g := gomega.NewWithT(t)
	j, _ := newJudge(t.Context())
	j.Enforce([]invariant.Invariant{forbid("open", trace.Log), forbid("settled", trace.Panic), forbid("waived", trace.Log)}, []string{"waived"})
	for _, name := range []string{"open", "settled", "waived"} {
		j.Doubt(name, "first")
		j.Doubt(name, "second")
	}
	j.DoubtStep("no owner")
	g.Expect(j.Err()).To(gomega.Succeed())
	j.Record(&trace.Entry{Type: trace.Panic})
	g.Expect(j.Unjudged()).To(gomega.Equal([]string{
		`a step with "for <object>" cannot be judged: no owner`, `the invariant "open" cannot be judged: first`,
	}))
}
