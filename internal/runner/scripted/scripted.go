// Package scripted is an engine with no control plane, for testing what drives
// engines. Each step's text says what it does.
package scripted

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing/fstest"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/source"
)

// Engine counts its workers.
type Engine struct {
	// StartErr is what starting a worker gives. Nil means that it starts.
	StartErr        error
	Started, Closed atomic.Int32
}

// Suite selects a file "t.feature" with a scenario for each list of steps, which
// are separated by "; ". A scenario's name is its list.
func Suite(scenarios ...string) feature.Selection {
	text := "Feature: T\n"
	for _, steps := range scenarios {
		text += "Scenario: " + steps + "\nGiven " + strings.ReplaceAll(steps, "; ", "\nAnd ") + "\n"
	}
	return File("t.feature", text)
}

// File selects one file with this text.
func File(name, text string) feature.Selection {
	return feature.Selection{FS: fstest.MapFS{name: {Data: []byte(text)}}}
}

var known = []string{"pass", "wait", "fail", "leak", "xfail", "assume", "shorten", "stuck", "break", "panic", "hang", "forget", "replay"}

// Check implements runner.Engine.
func (e *Engine) Check(sc feature.Scenario) (errs []error) {
	for _, step := range sc.Steps {
		if !e.ResemblesStep(step.Text) {
			errs = append(errs, &source.Error{Path: sc.Path, Line: step.Line, Message: "unknown step"})
		}
	}
	return errs
}

// ResemblesStep implements runner.Engine.
func (*Engine) ResemblesStep(text string) bool {
	verb, _, _ := strings.Cut(text, " ")
	return slices.Contains(known, verb)
}

// StartWorker implements runner.Engine.
func (e *Engine) StartWorker(context.Context) (runner.Worker, error) {
	e.Started.Add(1)
	if e.StartErr != nil {
		return nil, e.StartErr
	}
	return &worker{e, make(chan struct{})}, nil
}

type worker struct {
	engine *Engine
	closed chan struct{}
}

func (w *worker) Close() {
	w.engine.Closed.Add(1)
	close(w.closed)
}

func (w *worker) Run(ctx context.Context, sc feature.Scenario, s runner.Settings) (runner.Result, error) {
	r := runner.Result{
		Steps: make([]runner.StepResult, len(sc.Steps)), Elapsed: time.Minute,
		Trace: strings.NewReader(fmt.Sprintf("{\"format\":\"seatrial-trace\",\"line\":%d,\"seed\":%d}\n", sc.Line, s.Seed)),
	}
	for i, step := range sc.Steps {
		switch verb, rest, _ := strings.Cut(step.Text, " "); verb {
		case "wait":
			duration, _ := time.ParseDuration(rest)
			select {
			case <-time.After(duration):
			case <-ctx.Done():
				return r, ctx.Err()
			}
		case "fail":
			if step.DocString != nil {
				rest = step.DocString.Content
			}
			r.Steps[i].Status = runner.Failed
			r.Failure = &runner.Failure{Step: i, At: time.Minute, Message: rest, Details: []runner.Section{
				{Title: "Cloud calls", Lines: []string{"0s create server 500"}}, {Title: "Errors"},
			}}
			return r, nil
		case "leak":
			r.Failure = &runner.Failure{Step: -1, At: time.Minute, Message: "a server is left"}
		case "xfail":
			r.Steps[i].Status, r.Inconclusive, r.Notes = runner.Failed, runner.KnownFailure, []string{"a known failure"}
			return r, nil
		case "assume":
			r.Inconclusive, r.Notes = runner.NotApplicable, []string{"it does not hold"}
			return r, nil
		case "shorten":
			r.Inconclusive, r.Notes = runner.CutShort, []string{"a wait was shortened"}
		case "stuck":
			<-ctx.Done()
			r.Failure = &runner.Failure{Step: i, Message: "out of wall time", Stalled: rest != "in a reconcile"}
			return r, nil
		case "break":
			return r, errors.New("the API server died")
		case "panic":
			panic("boom")
		case "hang":
			<-w.closed
		case "forget":
			return r, nil
		case "replay":
			replay(&r, s, rest)
		}
		r.Steps[i] = runner.StepResult{Status: runner.Passed, Duration: time.Millisecond}
	}
	return r, nil
}

// replay plays a run in which an answer is replayed, and may be so "wrongly" or "in vain".
func replay(r *runner.Result, s runner.Settings, how string) {
	if s.Confirms != nil && how == "wrongly" {
		r.Notes = []string{s.Confirms.Unconfirmed()}
	}
	if s.NoReplay {
		return
	}
	r.Replayed, r.SpoiledByReplay = 1, how == "in vain"
	if how == "wrongly" {
		r.Failure = &runner.Failure{Step: -1, Message: "a wrong answer"}
	}
}
