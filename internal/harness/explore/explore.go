package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/seatrial/seatrial/internal/harness/feature"
	"github.com/seatrial/seatrial/internal/harness/runner"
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
	// Timeout is the wall time after which a trial fails. Zero means no limit.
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
	Notes []string
}

// Failed reports whether anything did.
func (s Summary) Failed() bool { return s.Failures > 0 || len(s.Unfit) > 0 }

type explorer struct {
	engine    Engine
	options   Options
	pool      *runner.Pool
	queue     *queue
	findings  *findings
	reporters []runner.Reporter
	summary   Summary
	// reported counts the outcomes that the reporters have been given.
	reported runner.Summary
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
	x := &explorer{engine: engine, options: options, queue: newQueue(options.Seed, options.Depth)}
	if err := refuseKnownFailures(engine, scenarios); err != nil {
		return Summary{}, &runner.InputError{Err: err}
	}
	if x.findings, err = newFindings(options.Out, options.Seed); err != nil {
		return Summary{}, &runner.InputError{Err: err}
	}
	defer func() {
		x.reported.Duration = time.Since(began)
		for _, reporter := range x.reporters {
			err = errors.Join(err, reporter.End(x.reported))
		}
	}()
	for _, reporter := range reporters {
		if err := reporter.Begin(0); err != nil {
			return Summary{}, &runner.InputError{Err: err}
		}
		x.reporters = append(x.reporters, reporter)
	}

	x.pool = runner.NewPool(ctx, engine, options.Parallel)
	defer x.pool.Close()
	if err = x.prepare(scenarios); err == nil {
		err = x.explore()
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return x.summary, err
}

// prepare runs each scenario with no fault, and queues its first trials.
func (x *explorer) prepare(scenarios []feature.Scenario) error {
	type prepared struct {
		// choice is nil with an error, and the trial's trace is kept only then.
		choice *choice
		failed runner.Outcome
		notes  []string
		err    error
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
				all[n] = prepared{choice: choose(base), notes: notes}
			}
		})
	}
	running.Wait()

	place := 0
	for _, p := range all {
		if errors.Is(p.err, errUnfit) {
			x.summary.Unfit, p.err = append(x.summary.Unfit, p.failed), x.report(p.failed)
		}
		if p.err != nil {
			return p.err
		}
		x.summary.Notes = append(x.summary.Notes, p.notes...)
		if p.choice != nil {
			x.enqueue(p.choice, func() bool { place++; return x.options.Shard.Has(place - 1) })
		}
	}
	return nil
}

// enqueue queues the trials of a choice that are this exploration's to try.
func (x *explorer) enqueue(c *choice, mine func() bool) {
	x.summary.Skipped += c.skipped
	for _, next := range c.candidates {
		if len(next.parent.faults) < x.options.Depth && mine() {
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
}

// explore runs trials side by side, and takes in their results in order.
func (x *explorer) explore() (err error) {
	began, window := time.Now(), lookahead
	if x.options.Depth == 1 {
		window = 2 * x.options.Parallel
	}
	var underway []chan finished
	wanted := func() bool {
		return err == nil && x.queue.size > 0 && (!x.options.FailFast || x.summary.Failures == 0) &&
			(x.options.Trials == 0 || x.summary.Trials+len(underway) < x.options.Trials) &&
			(x.options.Budget == 0 || x.summary.Trials+len(underway) == 0 || time.Since(began) < x.options.Budget)
	}
	for {
		for len(underway) < window && wanted() {
			c, done := x.queue.take(), make(chan finished, 1)
			underway = append(underway, done)
			go func() { done <- x.try(c) }()
		}
		if len(underway) == 0 {
			return err
		}
		if result := <-underway[0]; err == nil {
			err = x.absorb(result)
		}
		underway = underway[1:]
		x.summary.Left, x.summary.Duration = x.queue.size+len(underway), time.Since(began)
		if x.options.Progress != nil {
			x.options.Progress(x.summary)
		}
	}
}

func (x *explorer) try(c candidate) finished {
	t := x.run(c.parent.with(c.fault), x.options.Settings)
	switch {
	case t.failed():
		return finished{trial: x.shrink(t)}
	case t.outcome.Status == runner.Passed && len(t.faults) < x.options.Depth:
		return finished{t, choose(t)}
	}
	return finished{trial: t}
}

func (x *explorer) absorb(f finished) (err error) {
	switch {
	case f.misfired:
		x.summary.Misfired++
		return nil
	case f.outcome.Status == runner.Skipped:
		return verdictOf(f.outcome)
	case f.failed():
		if f.outcome, err = x.record(f.trial); err != nil {
			return err
		}
		x.summary.Failures++
	case f.next != nil:
		x.enqueue(f.next, func() bool { return true })
	}
	x.summary.Trials++
	f.outcome.Repeat = x.summary.Trials - 1
	return x.report(f.outcome)
}

// record writes a failure to its cause's file, and returns its outcome as that
// file's. The first of each cause is run from the file, to be sure that it fails.
func (x *explorer) record(t trial) (runner.Outcome, error) {
	o, cause, err := x.findings.add(t)
	if err != nil {
		return o, err
	}
	if cause == len(x.summary.Causes) {
		x.summary.Causes = append(x.summary.Causes, Cause{First: o})
		scenarios, err := runner.Load(x.engine, feature.Selection{Paths: []string{o.Scenario.Location()}})
		if err != nil {
			return o, fmt.Errorf("internal error: a finding cannot be read back: %s", err.Error())
		}
		if again := x.pool.Run(scenarios[0], x.options.Settings, x.options.Timeout); again.Status == runner.Skipped {
			return o, verdictOf(again)
		} else if again.Status == runner.Passed {
			x.summary.Notes = append(x.summary.Notes, o.Scenario.Location()+": it failed as a trial and passed when run again, "+
				"so the operator depends on something that the seed does not fix, such as the wall clock or the order of a map")
		}
	}
	x.summary.Causes[cause].Failures++
	return o, nil
}

func (x *explorer) report(o runner.Outcome) (err error) {
	o.Index = x.reported.Passed + x.reported.Failed
	if o.Status == runner.Passed {
		x.reported.Passed++
	} else {
		x.reported.Failed++
	}
	for _, reporter := range x.reporters {
		err = errors.Join(err, reporter.Report(o))
	}
	return err
}
