package engine

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/trace"
)

// Session is a world that stays up, for a person to give steps to one at a
// time while other programs work beside it. It is safe for concurrent use.
type Session struct {
	// Kubeconfig is the path of an administrator's kubeconfig.
	Kubeconfig string
	// Clouds are the fakes, as other programs can reach them.
	Clouds []CloudAccess

	worker *worker
	notify func(*runner.Failure)
	stops  []func()

	// mu lets one thing at a time move the world.
	mu    sync.Mutex
	scene *script.Scene
}

// Open starts a world with a scenario's tags and files, and none of its steps.
// What goes wrong between steps, such as after a kubectl write, goes to notify.
func (e *Engine) Open(ctx context.Context, scenario feature.Scenario, settings runner.Settings, notify func(*runner.Failure)) (_ *Session, err error) {
	w, err := e.startWorker(ctx)
	if err != nil {
		return nil, err
	}
	s := &Session{worker: w, notify: notify}
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	scenario.Steps = nil
	settings.NoReplay = true // Other programs read and write what etcd has.
	if s.scene, _, err = w.begin(ctx, scenario, settings); err != nil {
		return nil, err
	}
	home := s.scene.World.APIServers.Home
	home.Share()
	s.scene.World.BetweenSteps = s.exclusively
	if s.Kubeconfig, err = home.Server.Publish(); err != nil {
		return nil, err
	}
	watching, stopWatching := context.WithCancel(ctx)
	s.stops = append(s.stops, stopWatching)
	written := home.Server.Writes(watching)
	go func() {
		for range written {
			s.betweenSteps(func() {})
		}
	}()
	s.exposeWorkloads(watching)
	return s, s.exposeClouds()
}

// Do checks a step and performs it. A step that is not understood gives a
// *source.Error, and any other error means that the world has broken down.
// After a failure the world goes on.
func (s *Session) Do(step feature.Step) (*runner.Failure, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.scene.Script.Bind(step); err != nil {
		return nil, err
	}
	s.scene.Scenario.Steps = append(s.scene.Scenario.Steps, step)
	index := len(s.scene.Scenario.Steps) - 1
	return s.verdict(s.scene.Perform(index), index)
}

// Finish runs the checks that a scenario's end would.
func (s *Session) Finish() (*runner.Failure, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.scene.World.Judge.Finish(); err != nil {
		return s.verdict(err, -1)
	}
	return s.verdict(s.scene.End.Check(), -1)
}

// exclusively does something between steps, in the middle of another program's write.
func (s *Session) exclusively(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// betweenSteps does something between steps, and lets the world react to it and to outside writes.
func (s *Session) betweenSteps(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
	failure, _ := s.verdict(s.takeInWrites(), -1) // The next step reports a breakdown.
	if failure != nil {
		s.notify(failure)
	}
}

// takeInWrites takes in what other programs have written, as the scenario's own writes, and lets the world settle.
func (s *Session) takeInWrites() error {
	w := s.scene.World
	if err := w.APIServers.Home.RecordChanges(trace.Scenario); err != nil {
		return w.Judge.BreakDown(err)
	}
	return w.Settle()
}

// verdict explains a failure and clears it, so that the session can go on. An error means that the world has broken down.
func (s *Session) verdict(cause error, during int) (*runner.Failure, error) {
	if err := errors.Join(s.scene.World.Judge.Broken(), s.scene.Context.Err()); err != nil || cause == nil {
		return nil, err
	}
	s.scene.World.Judge.ClearFailures()
	return explain(s.scene, cause, during), nil
}

// Elapsed is the virtual time since the world began.
func (s *Session) Elapsed() time.Duration { return s.scene.World.Clock.Elapsed() }

// Close ends the world and its control plane.
func (s *Session) Close() {
	for _, stop := range s.stops {
		stop()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scene != nil {
		_ = s.scene.World.Close() // Only the wipe is left to fail, and nothing comes after it.
	}
	s.worker.Close()
}
