package script

import "errors"

// Handle is a scene as a user's step holds it. The public type world.World has this as its underlying
// type, and so shows none of its methods. Code within this module converts between the two.
type Handle struct {
	scene *Scene
	// readOnly is set for an assertion, which may run in the middle of a reconcile.
	readOnly bool
}

// NewHandle returns the handle for an action or, with readOnly, for an assertion.
func NewHandle(s *Scene, readOnly bool) *Handle { return &Handle{s, readOnly} }

// Scene returns the scene, to look at.
func (h *Handle) Scene() *Scene { return h.scene }

// Act does something that moves the world on, unless the handle is an assertion's.
func (h *Handle) Act(do func(*Scene) error) error {
	if h.readOnly {
		return AsMistake(errors.New("an assertion may only look, since it can run in the middle of a reconcile"))
	}
	return do(h.scene)
}

// ArgsHandle is the same for the arguments of a user's step, and the public type steps.Args.
type ArgsHandle struct{ args *Args }

// NewArgsHandle returns the handle for some arguments.
func NewArgsHandle(a *Args) ArgsHandle { return ArgsHandle{a} }

// Args returns the arguments.
func (h ArgsHandle) Args() *Args { return h.args }
