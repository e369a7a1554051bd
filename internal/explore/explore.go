package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// MaxDepth bounds Options.Depth.
const MaxDepth = 5

// Options say how far to explore. The zero value tries every single fault.
type Options struct {
	// Settings are those of every trial. The seed also orders the trials.
	runner.Settings
	// Out is the folder for the failures' feature files. Unset means "findings", made only if there are any.
	Out string
	// Depth is the most faults in one trial. Zero means one.
	Depth int
	// Trials is the most to run. Zero means no limit.
	Trials int
	// Budget is the wall time after which no more trials start. Zero means no limit.
	Budget time.Duration
	// Shard is the part of the trials to run.
	Shard runner.Shard
	// Parallel is the most workers at once. Zero means runner.DefaultParallel.
	Parallel int
	// Strict fails an exploration that has a gap. With a strict engine, a warning fails a scenario as it is written.
	Strict bool
	// Timeout is the wall time after which a trial is given up. Zero means no limit.
	Timeout time.Duration
	// FailFast starts no more trials after a failure.
	FailFast bool
	// Progress is told the summary so far, after each trial. Unset means nobody is.
	Progress func(Summary)
}

// Summary is what an exploration came to.
type Summary struct {
	// Trials counts those that were run, and Failures those of them that failed.
	Trials, Failures int
	// Skipped counts the trials that cannot differ from another, or cannot be done at their point.
	Skipped int
	// Misfired counts the trials whose fault did not fire. They tested nothing.
	Misfired int
	// Left counts the trials known of and not run.
	Left int
	// Duration is the wall time of the trials.
	Duration time.Duration
	Causes   []Cause
	// Unfit holds the scenarios that fail with no fault. They are not explored.
	Unfit []runner.Outcome
	// Gaps name what the scenarios say and the trials did not test: a scenario that does not apply, or a standing check that was dropped.
	Gaps  []string
	Notes []string
	// strict is as in the options.
	strict bool
}

// Failed reports whether anything did.
func (s Summary) Failed() bool {
	return s.Failures > 0 || len(s.Unfit) > 0 || s.strict && len(s.Gaps) > 0
}

// HasResults reports whether there is anything to show, even though the exploration ended in an error.
func (s Summary) HasResults() bool { return s.Trials+s.Skipped+s.Misfired+len(s.Unfit)+len(s.Gaps) > 0 }

func (s *Summary) addGaps(gaps ...string) {
	for _, gap := range gaps {
		if !slices.Contains(s.Gaps, gap) {
			s.Gaps = append(s.Gaps, gap)
		}
	}
}

// ErrNothingTested is the cause of the *runner.InputError of an exploration in which no trial tested anything.
var ErrNothingTested = errors.New("nothing was tested: explore a scenario that applies, and in which the operator has work to do")

type explorer struct {
	engine    Engine
	options   Options
	pool      Pool
	queue     *queue
	findings  *findings
	reporters runner.Reporters
	summary   Summary
	// reported counts the outcomes that the reporters have been given, and outcomes is their sum.
	reported runner.Summary
	outcomes int
	// candidates counts the first trials of all shards.
	candidates int
}

// Run explores the selected scenarios, and tells the reporters of each trial.
// Its errors are those of runner.Run.
func Run(ctx context.Context, engine Engine, selection feature.Selection, options Options, reporters ...runner.Reporter) (_ Summary, err error) {
	began := time.Now()
	scenarios, err := runner.Load(engine, selection)
	if err != nil {
		return Summary{}, err
	}
	options.Depth, options.Parallel = max(options.Depth, 1), cmp.Or(options.Parallel, runner.DefaultParallel())
	// A fault may rightly keep a scenario from reaching its own quota or limit, so a warning fails no trial.
	options.Lenient = true
	x := &explorer{engine: engine, options: options, queue: newQueue(options.Seed, options.Depth), reporters: reporters, summary: Summary{strict: options.Strict}}
	if err := refuseKnownFailures(engine, scenarios); err != nil {
		return Summary{}, &runner.InputError{Err: err}
	}
	if x.findings, err = newFindings(options.Out, options.Seed); err != nil {
		return Summary{}, &runner.InputError{Err: err}
	}
	if err := x.reporters.Begin(0); err != nil {
		return Summary{}, err
	}
	defer func() {
		// A report of no trials would read as a pass.
		x.reported.Duration, x.reported.Refused = time.Since(began), err != nil && x.outcomes == 0
		err = errors.Join(err, x.reporters.End(x.reported))
	}()

	pool := runner.NewPool(ctx, engine, options.Parallel)
	defer pool.Close()
	x.pool = pool
	pool.StartWorkers()
	err = x.prepare(scenarios)
	if err == nil {
		err = x.explore()
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err == nil && x.testedNothing() {
		err = &runner.InputError{Err: ErrNothingTested}
	}
	return x.summary, err
}

// testedNothing is false for a shard that is empty only because the others have all the trials.
func (x *explorer) testedNothing() bool {
	return x.summary.Trials == 0 && len(x.summary.Unfit) == 0 && (x.candidates == 0 || x.summary.Misfired > 0)
}

// droppedFromAll says why the run with no fault drops a standing check.
const droppedFromAll = "every trial: it does not last once more time passes, or it counts calls"

// prepare runs each scenario with no fault, and queues its first trials.
func (x *explorer) prepare(scenarios []feature.Scenario) error {
	type prepared struct {
		// choice is nil with an error, and the trial's trace is kept only then.
		choice      *choice
		failed      runner.Outcome
		notes, gaps []string
		err         error
	}
	all := make([]prepared, len(scenarios))
	var running sync.WaitGroup
	lanes := make(chan struct{}, x.options.Parallel)
	for n, sc := range scenarios {
		lanes <- struct{}{}
		running.Go(func() {
			defer func() { <-lanes }()
			if base, notes, err := x.baseline(sc); err != nil {
				all[n] = prepared{failed: base.outcome, err: err}
			} else {
				all[n] = prepared{choice: choose(base), notes: notes, gaps: base.droppedChecks(droppedFromAll)}
			}
		})
	}
	running.Wait()

	for _, p := range all {
		var err error
		switch o := p.failed.WithoutSecrets(); {
		case errors.Is(p.err, errFailsWithoutFault):
			x.summary.Unfit, err = append(x.summary.Unfit, o), x.report(o)
		case errors.Is(p.err, errUndecided):
			x.summary.addGaps(fmt.Sprintf("%s: it was not explored: %s", o.Scenario.Location(), strings.Join(o.Notes, "; ")))
			err = x.report(o)
		case p.err != nil:
			err = x.giveUp(o)
		default:
			x.summary.Notes = append(x.summary.Notes, p.notes...)
			x.summary.addGaps(p.gaps...)
			x.enqueue(p.choice, x.nextIsInShard)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// nextIsInShard counts one more first trial, and reports whether it falls to this shard.
func (x *explorer) nextIsInShard() bool {
	x.candidates++
	return x.options.Shard.Has(x.candidates - 1)
}

// enqueue queues the trials of a choice that are this exploration's to try.
func (x *explorer) enqueue(c *choice, mine func() bool) {
	x.summary.Skipped += c.skipped
	for _, next := range c.candidates {
		if next.depth() < x.options.Depth && mine() {
			x.queue.add(next)
		}
	}
}

// lookahead is how many trials may be drawn before the results of earlier ones
// have added to the queue. It is fixed, so that the order does not depend on the workers.
const lookahead = 8

// finished is a trial, shrunk if it failed, with the faults that can follow it.
type finished struct {
	trial
	next *choice
	gaps []string
}

// explore runs trials side by side, and takes in their results in order.
func (x *explorer) explore() (err error) {
	began, window := time.Now(), lookahead
	if x.options.Depth == 1 {
		window = 2 * x.options.Parallel
	}
	var underway []chan finished
	wanted := func() bool {
		return err == nil && x.queue.size > 0 && x.mayBeginTrial(x.summary.Trials+len(underway), time.Since(began))
	}
	for {
		for len(underway) < window && wanted() {
			c, done := x.queue.take(), make(chan finished, 1)
			underway = append(underway, done)
			go func() { done <- x.confirmed(x.try(c)) }()
		}
		if len(underway) == 0 {
			return err
		}
		result := <-underway[0]
		if err == nil {
			err = x.takeIn(result)
		}
		underway = underway[1:]
		x.summary.Left, x.summary.Duration = x.queue.size+len(underway), time.Since(began)
		if x.options.Progress != nil {
			x.options.Progress(x.summary)
		}
	}
}

// mayBeginTrial reports whether the options allow one more. Even the smallest budget allows the first.
func (x *explorer) mayBeginTrial(begun int, spent time.Duration) bool {
	stoppedByFailure := x.options.FailFast && x.summary.Failures > 0
	outOfTrials := x.options.Trials != 0 && begun >= x.options.Trials
	outOfTime := x.options.Budget != 0 && begun > 0 && spent >= x.options.Budget
	return !stoppedByFailure && !outOfTrials && !outOfTime
}

func (x *explorer) try(c candidate) finished {
	if c.variation != nil {
		return finished{trial: x.tryVariation(c.variation)}
	}
	t, gaps := x.runUpholding(c.parent.with(c.fault))
	switch {
	case t.failed():
		return finished{trial: x.shrink(t), gaps: gaps}
	case t.outcome.Status == runner.Passed && len(t.faults) < x.options.Depth:
		return finished{t, choose(t), gaps}
	}
	return finished{trial: t, gaps: gaps}
}

func (x *explorer) takeIn(f finished) (err error) {
	x.summary.addGaps(f.gaps...)
	switch {
	case f.misfired && f.variation != "":
		x.summary.Skipped++
		return nil
	case f.misfired:
		x.summary.Misfired++
		return nil
	case f.outcome.Status == runner.Skipped:
		return x.giveUp(f.outcome)
	case f.failed():
		x.summary.Failures++
		f.outcome, err = x.record(f.trial)
	case f.next != nil:
		x.enqueue(f.next, func() bool { return true })
	}
	x.summary.Trials++
	f.outcome.Repeat = x.summary.Trials - 1
	return errors.Join(err, x.report(f.outcome))
}

// giveUp returns the error of a run with no verdict. The reports get it too, or they would hold only passes.
func (x *explorer) giveUp(o runner.Outcome) error {
	return errors.Join(verdictOf(o), x.report(o))
}

// record writes a failure to its cause's file, and returns its outcome as that file's.
// A failure that cannot be written counts all the same, and its outcome carries its text.
func (x *explorer) record(t trial) (runner.Outcome, error) {
	o, cause, unsaved := x.findings.add(t)
	if unsaved != nil && !slices.Contains(x.summary.Notes, unsaved.Error()) {
		x.summary.Notes = append(x.summary.Notes, unsaved.Error())
	}
	first := cause == len(x.summary.Causes)
	if first {
		x.summary.Causes = append(x.summary.Causes, Cause{First: o.WithoutSecrets()})
	}
	x.summary.Causes[cause].Failures++
	if !first || unsaved != nil {
		return o, nil
	}
	return o, x.checkFile(o.Scenario.Location(), t.repeated)
}

// checkFile reads a finding back from its file. Unless it has been seen to fail twice, it is also run, to be sure that it fails.
func (x *explorer) checkFile(location string, repeated bool) error {
	scenarios, err := runner.Load(x.engine, feature.Selection{Paths: []string{location}})
	if err != nil {
		return fmt.Errorf("internal error: a finding cannot be read back: %s", err.Error())
	}
	if repeated {
		return nil
	}
	again := x.pool.Run(scenarios[0], x.options.Settings, x.options.Timeout)
	switch again.Status {
	case runner.Skipped:
		return verdictOf(again)
	case runner.Passed, runner.Undecided:
		x.summary.Notes = append(x.summary.Notes, location+": it failed as a trial and not when run again, "+
			"so the operator depends on something that the seed does not fix, such as the wall clock or the order of a map")
	}
	return nil
}

func (x *explorer) report(o runner.Outcome) error {
	o.Index = x.outcomes
	x.outcomes++
	x.reported.Count(o)
	return x.reporters.Report(o.WithoutSecrets())
}
