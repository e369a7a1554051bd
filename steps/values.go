package steps

import (
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/cloudref"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

func sceneOf(w *world.World) *script.Scene { return (*script.Handle)(w).Scene() }

// Count is a <count>, such as "no", "2" or "at least 2".
type Count struct{ count grammar.Count }

// Check returns nil if a number is such a count, and otherwise the error for an assertion to return.
func (c Count) Check(actual int) error { return script.ExpectCount(c.count, actual, nil) }

// Object is an <object>, such as `Machine "demo-cp-0"` or `the oldest Machine labelled "k=v"`.
// Which object that is can change as the scenario goes on.
type Object struct{ reference *objectref.Reference }

// Key returns the key that it means now. The object need not exist.
func (o Object) Key(w *world.World) (object.Key, error) {
	if o.reference == nil {
		return object.Key{}, errNoObject
	}
	return objectref.Resolve(sceneOf(w), o.reference)
}

// Get returns a copy of the object as it is now. If there is none, the error says why.
func (o Object) Get(w *world.World) (*unstructured.Unstructured, error) {
	if o.reference == nil {
		return nil, errNoObject
	}
	found, err := objectref.Fetch(sceneOf(w), o.reference)
	return found.DeepCopy(), err
}

var errNoObject = script.AsMistake(errors.New("the step has no <object>"))

// Resources is a <resource>, such as `servers` or `load balancer targets for Cluster "demo"`.
type Resources struct {
	which cloudref.Resources
	// checkAtEnd makes the scenario fail if its clouds could never have had any.
	checkAtEnd func(*script.Scene)
}

// Find returns those that the cloud has now, without the ones that it made for itself.
func (r Resources) Find(w *world.World) ([]fakecloud.Resource, error) {
	r.checkAtEnd(sceneOf(w))
	return cloudref.Find(sceneOf(w), r.which)
}
