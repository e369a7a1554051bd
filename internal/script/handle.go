package script

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/gateway"
	"github.com/seatrial/seatrial/internal/trace"
)

// Handle is a scene as a user's step holds it. The public type world.World has this as its underlying
// type, and so shows none of its methods. Code within this module converts between the two.
//
// It keeps a user's assertion from changing the world. An assertion runs any number of times, and in the
// middle of reconciles, so one that changed anything could bring about the very state that it claims.
type Handle struct {
	scene *Scene
	// asserting is set while an assertion runs.
	asserting bool
	// misuse is an assertion's attempt to change the world, which fails it even if it ignores the error.
	misuse  error
	clients map[*gateway.Gateway]client.Client
}

// Handle returns the scene's one handle, which all of the user's steps share.
func (s *Scene) Handle() *Handle {
	if s.handle == nil {
		s.handle = &Handle{scene: s, clients: map[*gateway.Gateway]client.Client{}}
	}
	return s.handle
}

// Scene returns the scene, to look at.
func (h *Handle) Scene() *Scene { return h.scene }

// Assert runs a user's assertion. It is a mistake if that tries to change the world, or panics.
func (h *Handle) Assert(assertion func() error) (err error) {
	// A change to the cloud makes the standing checks run, and this may be one of them.
	if h.asserting || h.misuse != nil {
		return h.misuse
	}
	h.asserting = true
	defer func() {
		h.asserting = false
		// In the middle of a reconcile, the controller or the fake's server would swallow the panic.
		if cause := recover(); cause != nil {
			err = AsMistake(fmt.Errorf("the assertion panicked: %v", cause))
		}
	}()
	cloud := h.scene.World.Cloud
	resources, adjustments := cloud.Resources(), cloud.Adjustments()
	err = assertion()
	if cloud.Adjustments() != adjustments || !slices.EqualFunc(resources, cloud.Resources(), sameResource) {
		return h.refuse("change the cloud")
	}
	if h.misuse != nil {
		return h.misuse
	}
	return err
}

func sameResource(a, b fakecloud.Resource) bool { return a.Ref == b.Ref && bytes.Equal(a.JSON, b.JSON) }

func (h *Handle) refuse(what string) error {
	h.misuse = AsMistake(errors.New("an assertion may only look, and this one tried to " + what + ": do that in a step that is no Assertion"))
	return h.misuse
}

// Act does something that moves the world on, unless an assertion is running. What says what it is, after "tried to".
func (h *Handle) Act(what string, do func(*Scene) error) error {
	if h.asserting {
		return h.refuse(what)
	}
	return do(h.scene)
}

// Client returns an administrator's client for the step's API server. It refuses writes while an assertion runs.
func (h *Handle) Client() client.Client {
	api := h.scene.API
	if h.clients[api] != nil {
		return h.clients[api]
	}
	next := api.Transport(trace.Scenario, api.Server.Admin)
	guarded := apiserver.RoundTripper(func(r *http.Request) (*http.Response, error) {
		if h.asserting && r.Method != http.MethodGet {
			return nil, h.refuse("write to the API server")
		}
		return next.RoundTrip(r)
	})
	c, err := client.New(api.Server.Admin.Config(guarded), client.Options{Scheme: api.Client.Scheme(), Mapper: api.Client.RESTMapper()})
	if err != nil {
		// The gateway made its own client in the same way, so this is not expected. The scenario gets no verdict.
		_ = h.scene.World.Judge.BreakDown(err)
		return api.Client
	}
	h.clients[api] = c
	return c
}

// ArgsHandle is the arguments as a user's step holds them. It is the underlying type of the public steps.Args.
type ArgsHandle struct{ args *Args }

// NewArgsHandle returns the handle for some arguments.
func NewArgsHandle(a *Args) ArgsHandle { return ArgsHandle{a} }

// Args returns the arguments.
func (h ArgsHandle) Args() *Args { return h.args }
