package hunt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/seatrial/seatrial/internal/conform"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// DefaultBudget is the wall time of a hunt that names none.
const DefaultBudget = 10 * time.Minute

// DefaultTimeout is short, since a run that does not end takes the time of many trials.
const DefaultTimeout = time.Minute

// Options say what to hunt in, and for how long.
type Options struct {
	// Settings are those of every run. The seed also orders the trials.
	runner.Settings
	// Features are the user's scenarios, already checked.
	Features []feature.Scenario
	// Contract is run first. Unset means none.
	Contract *conform.Plan
	// Source is what the hunt makes its own lives from.
	Source Source
	// Accepted holds the findings that fail nothing. Their trials go first, to learn whether they are fixed.
	Accepted *Accepted
	// Out is the folder for the findings' scenarios. It is made only if there are any.
	Out string
	// Budget is the wall time after which nothing more starts. It begins once a control plane is up.
	Budget time.Duration
	// Trials is the most to run. Zero means no limit.
	Trials int
	// FailFast starts nothing more once there is a finding that fails the hunt.
	FailFast bool
	// Shard is the part of the trials, and of the contract's scenarios, to run.
	Shard runner.Shard
	// Parallel is the most workers at once, and at least 1.
	Parallel int
	// Timeout is the wall time after which a run is given up. Zero means no limit.
	Timeout time.Duration
	// Progress is told how far the hunt is, in a line.
	Progress func(string)
}

// ErrNothingTested is the cause of the *runner.InputError of a hunt that ran no trial and found nothing.
var ErrNothingTested = errors.New("nothing was tested: no life came up. Give the profile a cluster that does, or name a feature in which the operator has work to do")

// hunter does the jobs that the agenda hands out, and gives what comes of them to the result.
type hunter struct {
	engine  explore.Engine
	options Options
	pool    *runner.Pool

	// mu guards the rest. Jobs run without it.
	mu     sync.Mutex
	agenda *agenda
	result *Result
	// err is the first reason why the harness could not do its job, which ends the hunt.
	err error
}

// Run hunts. There is a result even with an error, which is as for runner.Run.
func Run(ctx context.Context, engine explore.Engine, options Options) (*Result, error) {
	h := &hunter{engine: engine, options: options, result: newResult(options), pool: runner.NewPool(ctx, engine, options.Parallel)}
	defer h.pool.Close()
	own, err := options.Source.lives(h.probe)
	if err != nil {
		return h.result, errors.Join(context.Cause(ctx), err)
	}
	h.result.lives = order(h.usersLives(), own, options.Accepted)
	h.agenda = newAgenda(options, h.beginContract(), h.result.lives)
	h.work(ctx)
	h.result.contractLeft = len(h.agenda.contract)
	for _, f := range h.result.findings {
		h.err = errors.Join(h.err, h.reproduce(f))
	}
	switch {
	case ctx.Err() != nil:
		return h.result, context.Cause(ctx)
	case h.err == nil && h.result.testedNothing():
		return h.result, &runner.InputError{Err: ErrNothingTested}
	}
	return h.result, h.err
}

// probe runs a scenario only to look at its trace. One with a mistake is not run.
func (h *hunter) probe(sc feature.Scenario) runner.Outcome {
	if len(h.engine.Check(sc)) > 0 {
		return runner.NotRun(sc, h.options.Settings)
	}
	return h.pool.Run(sc, h.options.Settings, h.options.Timeout)
}

func (h *hunter) usersLives() (lives []*life) {
	for _, sc := range h.options.Features {
		l := &life{name: sc.Feature + ": " + sc.Title(), write: func() (story, error) { return story{Scenario: sc}, nil }}
		if h.engine.ExpectsFailure(sc) {
			l.write = func() (story, error) { return story{}, errors.New("it is a known failure") }
		}
		lives = append(lives, l)
	}
	return lives
}

// work keeps the workers busy until the agenda has nothing more.
func (h *hunter) work(ctx context.Context) {
	done, running := make(chan struct{}), 0
	for {
		for running < h.options.Parallel && ctx.Err() == nil {
			do := h.nextJob()
			if do == nil {
				break
			}
			running++
			go func() {
				do()
				done <- struct{}{}
			}()
		}
		if running == 0 {
			return
		}
		<-done
		running--
	}
}

// nextJob returns nil if there is nothing to start now.
func (h *hunter) nextJob() func() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.showProgress()
	if h.err != nil || h.options.FailFast && h.result.Failed() {
		return nil
	}
	switch j := h.agenda.next(len(h.result.findings)); {
	case j.clause != nil:
		return func() { h.runClause(*j.clause) }
	case j.trial != nil:
		return func() { h.try(j.life, *j.trial) }
	case j.life != nil:
		return func() { h.prepare(j.life) }
	}
	return nil
}

func (h *hunter) showProgress() {
	doing := fmt.Sprintf("%d trials in %d of %d lives", h.result.Trials, h.agenda.begun, len(h.agenda.lives))
	if h.agenda.begun == 0 {
		doing = fmt.Sprintf("the contract, %d scenarios to go", len(h.agenda.contract))
	}
	h.options.Progress(fmt.Sprintf("%s, %d findings, %v left", doing, len(h.result.aboveLine()), max(h.agenda.left(), 0).Round(time.Second)))
}

// watchedPool notes what each run reaches.
type watchedPool struct {
	*hunter
	// preparing is true while a life runs with no fault. That takes many runs, so it ends with the budget.
	preparing atomic.Bool
}

func (p *watchedPool) Run(sc feature.Scenario, settings runner.Settings, timeout time.Duration) runner.Outcome {
	p.mu.Lock()
	late := p.preparing.Load() && p.agenda.isSpent(0)
	p.mu.Unlock()
	if late {
		return runner.NotRun(sc, settings)
	}
	o := p.pool.Run(sc, settings, timeout)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.result.reach.note(entriesOf(o))
	switch {
	case errors.Is(o.Err, runner.ErrTimedOut):
		// An operator that a fault has sent into a busy loop must not end the hunt.
		p.result.addGaps(fmt.Sprintf("a run has no verdict after %v of wall time, which --timeout sets: %s", timeout, sc.Title()))
	case p.err == nil:
		p.err = o.Err
	}
	return o
}

// prepare runs a life with no fault, and puts its trials on the agenda.
func (h *hunter) prepare(l *life) {
	began := time.Now()
	prepared, obstacle := h.bringUp(l)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.agenda.preparing += time.Since(began)
	l.obstacle = obstacle
	if prepared.Outcome.Status != runner.Passed {
		return
	}
	l.explored = true
	h.result.candidates += len(prepared.Trials)
	h.result.addGaps(prepared.Gaps...)
	h.result.notePass(witness{Life: l.name})
	if !l.failsWithoutFault {
		h.result.keep(prepared.Outcome)
	}
	h.agenda.add(l, prepared.Trials)
}

// bringUp prepares a life, or says what is in the way. A failure with no fault is a finding,
// and the life is then tried again without what failed, so that one defect does not hide the others.
func (h *hunter) bringUp(l *life) (_ explore.Prepared, obstacle error) {
	s, err := l.write()
	if err == nil {
		err = errors.Join(h.engine.Check(s.Scenario)...)
	}
	if err != nil {
		return explore.Prepared{}, err
	}
	pool := &watchedPool{hunter: h}
	pool.preparing.Store(true)
	defer pool.preparing.Store(false)
	for {
		p := explore.Prepare(h.engine, pool, s.Scenario, h.options.Settings, h.options.Timeout)
		o := p.Outcome
		switch {
		case o.Status == runner.Undecided:
			return p, fmt.Errorf("it is %s", o.Inconclusive)
		case o.Status != runner.Failed:
			return p, nil
		case s.isOwn() && lackedByFake(o) != "":
			return p, errors.New(lackedByFake(o))
		case s.neverCameUp(o):
			return p, errors.New("it does not come up: " + whyNotUp(o))
		}
		h.foundWithoutFault(l, s, o)
		switch allow := "@allow-" + o.Failure.Invariant; {
		case o.Failure.Invariant != "" && !slices.Contains(s.Tags, allow):
			s.Tags = append(slices.Clip(s.Tags), allow)
		case s.isOwn() && len(s.Steps) > s.up:
			s.Steps = s.Steps[:s.up]
		default:
			return p, errors.New("it fails with no fault, which is among the findings")
		}
	}
}

func (h *hunter) foundWithoutFault(l *life, s story, o runner.Outcome) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.result.add(diagnose(o), o, witness{Life: l.name})
	l.failsWithoutFault = true
	if s.isOwn() {
		return
	}
	tag := "@known-failure"
	if o.Failure.Invariant != "" {
		tag = "@allow-" + o.Failure.Invariant
	}
	l.advice = append(l.advice, fmt.Sprintf(`%s fails as it is written, and so does "seatrial run": fix the defect, or tag that scenario %s.`, s.Location(), tag))
}

func (h *hunter) try(l *life, pending explore.Pending) {
	began := time.Now()
	t := pending.Run()
	if t.Outcome.NeedsConfirming() && !h.hasFound(diagnoseTrial(t)) {
		t = t.Confirmed()
	}
	o, w := t.Outcome, witness{Life: l.name, Trial: pending.Title}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.agenda.finish(l, time.Since(began), t.Misfired)
	h.result.addGaps(t.Gaps...)
	switch {
	case t.Misfired:
		return
	case o.Status == runner.Skipped:
		l.unjudged++
		return
	case o.Status == runner.Passed:
		h.result.notePass(w)
	case lackedByFake(o) != "":
		l.unjudged++
		h.result.addGaps("a trial has no verdict: " + lackedByFake(o))
	default:
		h.result.add(diagnoseTrial(t), o, w)
	}
	h.result.Trials++
}

func (h *hunter) hasFound(c cause) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.result.find(c.name) != nil
}
