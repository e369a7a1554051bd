package runner

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
)

// cores is read before a program can ask for more threads than it has cores.
var cores = runtime.GOMAXPROCS(0)

// DefaultParallel is one worker a core, up to four: each takes up to 1 GB.
func DefaultParallel() int { return min(cores, 4) }

// Pool runs scenarios on a bounded number of workers, and starts one only when
// a scenario finds none idle. It is safe for concurrent use.
type Pool struct {
	ctx      context.Context
	engine   Engine
	slots    chan struct{}
	starting sync.WaitGroup

	mu       sync.Mutex
	idle     []Worker
	startErr error
}

// NewPool makes a pool of at most size workers. When ctx ends, so does every
// scenario that runs or waits.
func NewPool(ctx context.Context, engine Engine, size int) *Pool {
	return &Pool{ctx: ctx, engine: engine, slots: make(chan struct{}, size)}
}

// ErrTimedOut is the cause of the error of a scenario that ran out of wall time.
var ErrTimedOut = errors.New("timed out")

// Run runs one checked scenario. Timeout bounds its wall time, where zero means no limit.
// Past that it fails if a reconcile hangs. Otherwise the machine is at fault, and there is no verdict.
//
// No verdict is to depend on replayed answers, so a run that fails with them gives way to one without.
func (p *Pool) Run(sc feature.Scenario, settings Settings, timeout time.Duration) Outcome {
	p.slots <- struct{}{}
	defer func() { <-p.slots }()
	first := p.runOnce(sc, settings, timeout)
	again := settings
	again.NoReplay = true
	switch {
	case first.SpoiledByReplay:
	case first.NeedsConfirming() && !settings.Unconfirmed:
		again.Confirms = first.Failure
	default:
		return first
	}
	second := p.runOnce(sc, again, timeout)
	second.Settings = settings
	second.Duration += first.Duration
	return second
}

// NeedsConfirming reports whether it is a failure in which replayed answers may have had a part.
func (o Outcome) NeedsConfirming() bool { return o.Status == Failed && o.Replayed > 0 }

func (p *Pool) runOnce(sc feature.Scenario, settings Settings, timeout time.Duration) Outcome {
	o := NotRun(sc, settings)
	if p.ctx.Err() != nil {
		return o
	}
	worker, err := p.take()
	if err != nil {
		if p.ctx.Err() == nil {
			o.Err = err
		}
		return o
	}

	ctx := p.ctx
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf(
			"%w after %v of wall time, with no reconcile that hangs: the machine is stalled or too slow; --timeout allows more", ErrTimedOut, timeout))
		defer cancel()
	}
	began := time.Now()
	result, err := attempt(ctx, worker, sc, settings)
	o.Duration = time.Since(began)
	ended := context.Cause(ctx)
	p.release(worker, err == nil && ended == nil)

	switch {
	case err == nil && result.Failure == nil && result.Inconclusive != "":
		o.Status, o.Result = Undecided, result
	case err == nil && result.Failure == nil:
		o.Status, o.Result = Passed, result
	case p.ctx.Err() != nil:
		// What fails while everything is being torn down is no verdict.
	case err == nil && !result.Failure.Stalled:
		o.Status, o.Result = Failed, result
	case ended != nil:
		o.Err, o.Trace = fmt.Errorf("%s: %w", sc.Location(), ended), result.Trace
	default:
		o.Err = fmt.Errorf("%s: %w", sc.Location(), err)
	}
	return o
}

// NotRun is the outcome of a scenario that has not been run.
func NotRun(sc feature.Scenario, settings Settings) Outcome {
	return Outcome{Scenario: sc, Settings: settings, Result: Result{Steps: make([]StepResult, len(sc.Steps))}}
}

func (p *Pool) take() (Worker, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		worker := p.idle[last]
		p.idle = p.idle[:last]
		return worker, nil
	}
	err := p.startErr
	p.mu.Unlock()
	if err != nil {
		return nil, err
	}
	worker, err := p.engine.StartWorker(p.ctx)
	if err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.startErr = err
	}
	return worker, err
}

// StartWorkers starts all but one of the workers in the background, for a caller that will soon need them and has work for only one yet.
func (p *Pool) StartWorkers() {
	for range cap(p.slots) - 1 {
		p.slots <- struct{}{}
		p.starting.Go(func() {
			defer func() { <-p.slots }()
			// An error comes again when a scenario needs a worker.
			if worker, err := p.engine.StartWorker(p.ctx); err == nil {
				p.release(worker, true)
			}
		})
	}
}

func (p *Pool) release(worker Worker, reusable bool) {
	if !reusable {
		closeAll(worker)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, worker)
}

// Close closes the workers. Call it once every Run has returned.
func (p *Pool) Close() {
	p.starting.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	closeAll(p.idle...)
	p.idle = nil
}
