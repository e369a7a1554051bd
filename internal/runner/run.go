package runner

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
)

const (
	// DefaultSeed is the seed of a run that names none.
	DefaultSeed = 1
	// DefaultTimeout is far more wall time than a scenario in virtual time needs.
	DefaultTimeout = 5 * time.Minute
	// MaxCount bounds Options.Count: reports hold an entry for every planned run.
	MaxCount = 10000
)

// Options say how to run.
type Options struct {
	// Settings are the same for every scenario and every repeat.
	Settings
	// Shard is the part of the selected scenarios to run.
	Shard Shard
	// Parallel is the most workers at once. Zero means DefaultParallel.
	Parallel int
	// Count is how often each scenario runs. Zero means once.
	Count int
	// FailFast starts no more scenarios after a failure.
	FailFast bool
	// Timeout is the wall time after which a scenario is given up. Zero means no limit.
	Timeout time.Duration
}

// Run loads, checks and runs the selected scenarios. Failed scenarios are counted
// in the summary and are no error. The error is an *InputError, the cause of ctx,
// or what kept the harness from its job.
func Run(ctx context.Context, engine Engine, selection feature.Selection, opts Options, reporters ...Reporter) (Summary, error) {
	scenarios, err := Load(engine, selection)
	if err != nil {
		return Summary{}, err
	}
	pool := NewPool(ctx, engine, cmp.Or(opts.Parallel, DefaultParallel()))
	defer pool.Close()
	return pool.RunAll(scenarios, opts, reporters...)
}

// RunAll is Run for scenarios that have been checked, on workers that outlive
// it. The size of the pool takes the place of Options.Parallel.
func (p *Pool) RunAll(scenarios []feature.Scenario, opts Options, reporters ...Reporter) (Summary, error) {
	began := time.Now()
	scenarios = opts.Shard.Of(scenarios)
	r := &run{opts: opts, scenarios: scenarios, planned: len(scenarios) * max(opts.Count, 1), reporters: reporters}
	if err := r.reporters.Begin(r.planned); err != nil {
		return Summary{}, err
	}

	var lanes sync.WaitGroup
	for lane := range min(cap(p.slots), r.planned) {
		// From opposite ends, workers need fewer of the same CRDs and servers, and a long last scenario does not run alone.
		lanes.Go(func() { r.work(p, lane%2 == 1 && !opts.FailFast) })
	}
	lanes.Wait()

	r.summary.Duration = time.Since(began)
	if r.summary.Skipped > 0 {
		r.err = cmp.Or(r.err, context.Cause(p.ctx))
	}
	return r.summary, errors.Join(r.err, r.reporters.End(r.summary))
}

type run struct {
	opts      Options
	scenarios []feature.Scenario
	planned   int

	mu        sync.Mutex
	reporters Reporters
	// taken counts the runs that have been begun, and fromEnd those of this repeat that came from its end.
	taken, fromEnd int
	summary        Summary
	err            error // the first, which ends the run
}

// work takes runs from the plan until none is left. The plan goes through all
// the scenarios before it repeats any.
func (r *run) work(pool *Pool, backwards bool) {
	for {
		index, wanted := r.take(backwards)
		if index >= r.planned {
			return
		}
		sc := r.scenarios[index%len(r.scenarios)]
		o := NotRun(sc, r.opts.Settings)
		if wanted {
			o = pool.Run(sc, r.opts.Settings, r.opts.Timeout)
		}
		o.Index, o.Repeat = index, index/len(r.scenarios)
		r.report(o.WithoutSecrets())
	}
}

// take returns the place in the plan of the next run, from the front or the back of the current repeat.
// A run that is not wanted any more is still reported, as skipped.
func (r *run) take(backwards bool) (index int, wanted bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.taken == r.planned {
		return r.planned, false
	}
	inRepeat := r.taken % len(r.scenarios)
	if inRepeat == 0 {
		r.fromEnd = 0
	}
	index = r.taken - r.fromEnd
	if backwards {
		r.fromEnd++
		index = r.taken - inRepeat + len(r.scenarios) - r.fromEnd
	}
	r.taken++
	return index, r.err == nil && (!r.opts.FailFast || r.summary.Failed == 0)
}

func (r *run) report(o Outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.summary.Count(o)
	r.err = cmp.Or(r.err, o.Err, r.reporters.Report(o))
}
