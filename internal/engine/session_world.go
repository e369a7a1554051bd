package engine

import (
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/made"
	"github.com/seatrial/seatrial/internal/script/completion"
	"github.com/seatrial/seatrial/internal/trace"
)

// Overview is a Session's world at one instant, with no secret in it.
type Overview struct {
	OperatorRunning bool
	// Objects are those of the management cluster that have changed since the world began, sorted.
	Objects   []ObjectState
	Resources []ResourceState
}

// ObjectState is what an Overview has of an object.
type ObjectState struct {
	Key        object.Key
	Deleting   bool
	Finalizers []string
	Conditions []object.Condition
}

// ResourceState is what an Overview has of a cloud resource.
type ResourceState struct {
	// Title is its kind and name.
	Cloud, Title, ID, Address string
	Deleting                  bool
	// Owner is the object that it was made for. It is unset if someone else made it.
	Owner object.Key
}

// Overview describes the world as it is now.
func (s *Session) Overview() Overview {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := s.scene.World
	return Overview{OperatorRunning: w.Operator.Running(), Objects: s.objectStates(), Resources: s.resourceStates()}
}

func (s *Session) objectStates() (states []ObjectState) {
	var keys []object.Key
	for _, e := range s.scene.World.Trace.Outline() {
		if e.Type == trace.Change && e.Site == "" && e.Workload == "" && !made.IsBookkeeping(e.Object) {
			keys = append(keys, e.Object)
		}
	}
	slices.SortFunc(keys, object.Key.Compare)
	for _, key := range slices.Compact(keys) {
		o := s.scene.Get(key)
		if o == nil {
			continue
		}
		conditions := object.Conditions(o)
		for n := range conditions {
			conditions[n].Message = s.scene.World.Trace.HideSecrets(conditions[n].Message)
		}
		states = append(states, ObjectState{Key: key, Deleting: o.GetDeletionTimestamp() != nil, Finalizers: o.GetFinalizers(), Conditions: conditions})
	}
	return states
}

func (s *Session) resourceStates() (states []ResourceState) {
	w := s.scene.World
	for _, r := range w.Cloud.Resources() {
		if r.Origin != fakecloud.ByCloud && !r.Traits().Credential {
			states = append(states, ResourceState{
				Cloud: r.Vendor, Title: trace.DescribeResource(r), ID: r.ID, Address: r.Address, Deleting: r.Deleting, Owner: w.Owners.Of(r).Owner,
			})
		}
	}
	return states
}

// Complete returns the ways to carry on a partly typed step that are possible in the world as it is now.
func (s *Session) Complete(typed string) (texts []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, offer := range (completion.Point{Script: s.scene.Script, Scene: s.scene}).Step(typed, "") {
		texts = append(texts, offer.Text)
	}
	return texts
}
