package fakecloud

import "sync/atomic"

// Setting is a delay, a limit or a rule for hiding that has been put on a cloud.
// It tells a test whether it ever mattered, since one that did not has tested nothing.
type Setting struct{ applied atomic.Bool }

// Applied reports whether the setting has mattered yet. The method that made it says what counts.
func (s *Setting) Applied() bool { return s.applied.Load() }

// setting is a value in force, with the Setting that reports on it.
type setting[T any] struct {
	*Setting
	value T
}

func newSetting[T any](value T) setting[T] { return setting[T]{&Setting{}, value} }

func (s *Setting) apply() { s.applied.Store(true) }
