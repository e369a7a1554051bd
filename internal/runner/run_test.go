package runner_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/runner/scripted"
)

type recorder struct {
	beginErr, reportErr error
	outcomes            []runner.Outcome
	ended               bool
}

func (r *recorder) Begin(planned int) error {
	r.outcomes = make([]runner.Outcome, planned)
	return r.beginErr
}

func (r *recorder) Report(o runner.Outcome) error {
	r.outcomes[o.Index] = o
	return r.reportErr
}

func (r *recorder) End(runner.Summary) error {
	r.ended = true
	return nil
}

func (r *recorder) verdicts() string {
	var words []string
	for _, o := range r.outcomes {
		words = append(words, o.Verdict())
	}
	return strings.Join(words, " ")
}

func TestRun(t *testing.T) {
	one, two := runner.Options{Parallel: 1}, runner.Options{Parallel: 2}
	for _, c := range []struct {
		name, scenarios string
		opts            runner.Options
		interruptAt     time.Duration
		verdicts, err   string
		workers         int
		takes           time.Duration
	}{
		{name: "one scenario starts one worker", scenarios: "pass", opts: runner.Options{Parallel: 8}, verdicts: "passed", workers: 1},
		{name: "workers are shared", scenarios: "wait 1s,wait 1s,wait 1s,wait 1s", opts: two,
			verdicts: "passed passed passed passed", workers: 2, takes: 2 * time.Second},
		{name: "a long last scenario starts at once", scenarios: "wait 1s,wait 1s,wait 1s,wait 3s", opts: two,
			verdicts: "passed passed passed passed", workers: 2, takes: 3 * time.Second},
		{name: "each repeat is whole, from either end", scenarios: "wait 2s,wait 1s; fail x,wait 1s", opts: runner.Options{Parallel: 2, Count: 2},
			verdicts: "passed failed passed passed failed passed", workers: 2, takes: 4 * time.Second},
		{name: "the run goes on after a failure", scenarios: "fail x,leak,xfail,pass", opts: one, verdicts: "failed failed known failure passed", workers: 1},
		{name: "repeats", scenarios: "pass,fail x", opts: runner.Options{Parallel: 1, Count: 2}, verdicts: "passed failed passed failed", workers: 1},
		{name: "fail fast lets what runs finish", scenarios: "wait 2s,wait 1s; fail x,pass", opts: runner.Options{Parallel: 2, FailFast: true},
			verdicts: "passed failed skipped", workers: 2, takes: 2 * time.Second},
		{name: "what is undecided is no pass and stops nothing", scenarios: "xfail,assume; pass,shorten,pass", opts: runner.Options{Parallel: 1, FailFast: true},
			verdicts: "known failure not applicable cut short passed", workers: 1},
		{name: "a stalled machine is no verdict", scenarios: "stuck,pass", opts: runner.Options{Parallel: 1, Timeout: time.Minute},
			verdicts: "skipped skipped", err: "--timeout allows more", workers: 1, takes: time.Minute},
		{name: "nor is a worker that gives up at the limit", scenarios: "wait 1h", opts: runner.Options{Parallel: 1, Timeout: time.Minute},
			verdicts: "skipped", err: "--timeout allows more", workers: 1, takes: time.Minute},
		{name: "a reconcile that hangs fails the scenario and retires its worker", scenarios: "stuck in a reconcile,wait 50s", opts: runner.Options{Parallel: 1, Timeout: time.Minute},
			verdicts: "failed passed", workers: 2, takes: 110 * time.Second},
		{name: "a hung worker is left behind", scenarios: "hang,pass", opts: runner.Options{Parallel: 1, Timeout: time.Minute},
			verdicts: "skipped skipped", err: "--timeout allows more", workers: 1, takes: 70 * time.Second},
		{name: "a broken harness is no verdict", scenarios: "pass,break,pass", opts: one,
			verdicts: "passed skipped skipped", err: "t.feature:4: the API server died", workers: 1},
		{name: "nor is a panic", scenarios: "panic", opts: one, verdicts: "skipped", err: "t.feature:2: internal error: boom", workers: 1},
		{name: "steps that never ran are no pass", scenarios: "forget; pass", opts: one, verdicts: "skipped", err: "no reason was given", workers: 1},
		{name: "an interruption is no verdict", scenarios: "pass,wait 1h,pass", opts: one, interruptAt: time.Second,
			verdicts: "passed skipped skipped", err: "context deadline exceeded", workers: 1, takes: time.Second},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g, ctx := gomega.NewWithT(t), t.Context()
				if c.interruptAt > 0 {
					var cancel context.CancelFunc
					ctx, cancel = context.WithTimeout(ctx, c.interruptAt)
					defer cancel()
				}
				engine, r := &scripted.Engine{}, &recorder{}
				summary, err := runner.Run(ctx, engine, scripted.Suite(strings.Split(c.scenarios, ",")...), c.opts, r)
				if c.err == "" {
					g.Expect(err).NotTo(gomega.HaveOccurred())
				} else {
					g.Expect(err).To(gomega.MatchError(gomega.HaveSuffix(c.err)))
					g.Expect(isInput(err)).To(gomega.BeFalse())
				}
				g.Expect(r.verdicts()).To(gomega.Equal(c.verdicts))
				g.Expect(r.ended).To(gomega.BeTrue())
				g.Expect(summary).To(gomega.Equal(runner.Summary{
					Passed: strings.Count(c.verdicts, "passed"), Failed: strings.Count(c.verdicts, "failed"),
					Skipped: strings.Count(c.verdicts, "skipped"), Duration: c.takes, KnownFailures: strings.Count(c.verdicts, "known failure"),
					NotApplicable: strings.Count(c.verdicts, "not applicable"), CutShort: strings.Count(c.verdicts, "cut short"),
				}))
				g.Expect(engine.Started.Load()).To(gomega.BeEquivalentTo(c.workers))
				g.Expect(engine.Closed.Load()).To(gomega.BeEquivalentTo(c.workers))
			})
		})
	}
}

func isInput(err error) bool { return errors.As(err, new(*runner.InputError)) }

func TestEveryMistakeIsListedOnceBeforeAWorkerStarts(t *testing.T) {
	g, engine := gomega.NewWithT(t), &scripted.Engine{}
	_, err := runner.Run(t.Context(), engine, scripted.File("t.feature", `Feature: T
  Some description.
  Scenario: Sound, but for two steps taken for description
    pass
    Suppose wait 1s
    Then pass
  Rule: R
  Background:
    Given nonsense
  Scenario: A
    Then pass
  Scenario: B
    Then more nonsense
`), runner.Options{})
	g.Expect(isInput(err)).To(gomega.BeTrue())
	g.Expect(strings.Split(err.Error(), "\n")).To(gomega.HaveExactElements(
		gomega.HavePrefix("t.feature:4: this reads as a step"), gomega.HavePrefix("t.feature:5: this reads as a step"),
		"t.feature:9: unknown step", "t.feature:13: unknown step"))
	g.Expect(engine.Started.Load()).To(gomega.BeZero())
}

func TestAReporterCanRefuseOrEndARun(t *testing.T) {
	g, engine, full := gomega.NewWithT(t), &scripted.Engine{}, errors.New("disk full")
	begun, refusing := &recorder{}, &recorder{beginErr: full}
	_, err := runner.Run(t.Context(), engine, scripted.Suite("pass"), runner.Options{}, begun, refusing)
	g.Expect(isInput(err)).To(gomega.BeTrue())
	g.Expect(engine.Started.Load()).To(gomega.BeZero())
	g.Expect([]bool{begun.ended, refusing.ended}).To(gomega.Equal([]bool{true, false}))

	failing := &recorder{reportErr: full}
	_, err = runner.Run(t.Context(), engine, scripted.Suite("pass", "pass"), runner.Options{Parallel: 1}, failing)
	g.Expect(err).To(gomega.MatchError(full))
	g.Expect(isInput(err)).To(gomega.BeFalse())
	g.Expect(failing.verdicts()).To(gomega.Equal("passed skipped"))
}

func TestAPoolTriesToStartOnlyOnce(t *testing.T) {
	g, engine := gomega.NewWithT(t), &scripted.Engine{StartErr: errors.New("no control plane")}
	scenarios, err := runner.Load(engine, scripted.Suite("pass"))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	pool := runner.NewPool(t.Context(), engine, 2)
	defer pool.Close()
	for range 2 {
		g.Expect(pool.Run(scenarios[0], runner.Settings{}, 0).Err).To(gomega.MatchError("no control plane"))
	}
	g.Expect(engine.Started.Load()).To(gomega.BeEquivalentTo(1))
}
