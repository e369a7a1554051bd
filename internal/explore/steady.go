package explore

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/trace"
)

// steadyState is a place in a scenario at which the world is at rest, with nothing paused or being deleted.
type steadyState struct {
	*subject
	// steps lead there. They are without the standing checks, which speak of the scenario's own course.
	steps []*step
	// state is the world there, and again is the same when it was reached more slowly.
	state, again *runner.EndState
	// members are the objects in the management cluster, oldest first.
	members []*member
	// creations says how the operator made each of its resources.
	creations map[fakecloud.Ref]creation
	// requests are the bodies of its writes to the cloud.
	requests [][]byte
	inputs   inputs
}

// member is an object of a steady state.
type member struct {
	*unstructured.Unstructured
	key object.Key
	// first is the object as it was created, and step the index of the step during which that was.
	first *unstructured.Unstructured
	step  int
	// named is true if a step created it. Other names may be generated.
	named bool
	// made is true if the operator created it.
	made       bool
	reconciled bool
	// original is set for a namesake.
	original *member
}

// creation is the call that made a resource, and the index of the step during which that was.
type creation struct {
	call *fakecloud.Call
	step int
}

// steadyStateOf reads two runs of some steps and a rest, at different paces. It returns nil unless they end in a steady state.
func steadyStateOf(of *subject, steps []*step, quick, slow trial) *steadyState {
	s := &steadyState{subject: of, state: quick.outcome.EndState, again: slow.outcome.EndState, creations: map[fakecloud.Ref]creation{}}
	if s.state == nil || s.again == nil || s.state.Stopped {
		return nil
	}
	s.requests, s.inputs = requestsIn(quick), inputsOf(quick)
	run := plan{steps: steps}.active()
	byKey := map[object.Key]*member{}
	for _, e := range quick.outcome.Trace.(*trace.Trace).Entries() {
		switch m := byKey[e.Object]; {
		case e.Type == trace.Step && len(run) > 0:
			if run[0].Role != relaxed.Uphold {
				s.steps = append(s.steps, run[0])
			}
			run = run[1:]
		case e.Type == trace.Call && e.Actor == trace.Operator:
			s.noteCreations(e.Call)
		case e.Type == trace.Reconcile && e.Actor == trace.Operator && m != nil:
			m.reconciled = true
		case e.Type != trace.Change || e.Site != "" || e.Workload != "":
		case m != nil:
			m.Unstructured = e.Change.New
		case e.Change.Old == nil:
			byKey[e.Object] = &member{
				Unstructured: e.Change.New, key: e.Object, first: e.Change.New, step: len(s.steps) - 1,
				named: e.Actor == trace.Scenario, made: e.Actor == trace.Operator,
			}
			s.members = append(s.members, byKey[e.Object])
		}
	}
	s.members = slices.DeleteFunc(s.members, func(m *member) bool { return m.Unstructured == nil })
	if slices.ContainsFunc(s.members, (*member).isHeldUp) || !slices.ContainsFunc(s.members, func(m *member) bool { return m.reconciled }) {
		return nil
	}
	return s
}

func (s *steadyState) noteCreations(call *fakecloud.Call) {
	for _, change := range call.Changes {
		if change.What == fakecloud.Created {
			s.creations[change.Ref] = creation{call, len(s.steps) - 1}
		}
	}
}

// isHeldUp reports whether an object is being deleted, or is paused where that holds the operator up.
func (m *member) isHeldUp() bool {
	_, annotated := m.GetAnnotations()[clusterv1.PausedAnnotation]
	return isDeleted(m.Unstructured) || isPausedForMove(m.Unstructured) || annotated && m.reconciled
}

// fuller returns the state with more in it, or the first among equals. Either may be nil.
func fuller(first, second *steadyState) *steadyState {
	size := func(s *steadyState) []int {
		if s == nil {
			return nil
		}
		return []int{len(s.resources()), len(s.members)}
	}
	if slices.Compare(size(second), size(first)) > 0 {
		return second
	}
	return first
}

// resources returns those that the operator has made.
func (s *steadyState) resources() []ownership.Resource {
	return slices.DeleteFunc(slices.Clone(s.state.Resources), func(r ownership.Resource) bool { return !ownership.MadeByOperator(r.Resource) })
}

func (s *steadyState) where(wanted func(*member) bool) []*member {
	return slices.DeleteFunc(slices.Clone(s.members), func(m *member) bool { return !wanted(m) })
}

// find returns nil if there is no such object.
func (s *steadyState) find(key object.Key) *member {
	if at := slices.IndexFunc(s.members, func(m *member) bool { return m.key == key }); at >= 0 {
		return s.members[at]
	}
	return nil
}

func (s *steadyState) hasResources(m *member) bool {
	return slices.ContainsFunc(s.resources(), func(r ownership.Resource) bool { return r.Owner == m.key })
}

// needsCleanup reports whether the operator has work to do when an object is deleted.
func (s *steadyState) needsCleanup(m *member) bool {
	_, isOperators := s.state.Schemas[m.key.GroupKind()]
	return isOperators && m.reconciled && (s.hasResources(m) || len(m.GetFinalizers()) > 0)
}

// isInput reports whether a step created an object of one of the operator's kinds. A template does not count,
// since it is for objects to come, and need not affect those that were made from it.
func (s *steadyState) isInput(m *member) bool {
	return m.named && s.state.Schemas[m.key.GroupKind()] != nil && !strings.HasSuffix(m.key.Kind, "Template")
}

// referrer returns the Cluster or the Machine whose infrastructure an object is, or nil.
func (s *steadyState) referrer(m *member) *member {
	for _, other := range s.members {
		if key, has := object.Infrastructure(other.Unstructured); has && key == m.key && other.key.Group == clusterv1.GroupVersion.Group {
			return other
		}
	}
	return nil
}

// isReady goes by the Ready condition, and without one by status.ready.
func (m *member) isReady() bool {
	if ready, has := object.FindCondition(m.Unstructured, "Ready"); has {
		return ready.Status == "True"
	}
	return object.Flag(m.Unstructured, "status", "ready")
}

func (m *member) isCluster() bool { return m.key.GroupKind() == object.CoreKind("Cluster") }

// oneOfEachKind returns the oldest object of each kind among those that are wanted, if a step can refer to it.
func (s *steadyState) oneOfEachKind(wanted func(*member) bool) (chosen []*member) {
	for _, m := range s.where(wanted) {
		if s.words(m) != "" && !slices.ContainsFunc(chosen, func(other *member) bool { return other.key.GroupKind() == m.key.GroupKind() }) {
			chosen = append(chosen, m)
		}
	}
	return chosen
}

// words returns an <object>, or "" if there is none that would mean the same once the operator is changed.
func (s *steadyState) words(m *member) string {
	if m == nil {
		return ""
	}
	if m.named {
		return objectWords(s.state, m.key)
	}
	cluster := m.GetLabels()[clusterv1.ClusterNameLabel]
	peers := s.where(func(other *member) bool {
		return other.key.GroupKind() == m.key.GroupKind() && other.GetLabels()[clusterv1.ClusterNameLabel] == cluster
	})
	if cluster == "" || peers[0] != m {
		return ""
	}
	return "the oldest " + kindWords(s.state, m.key.GroupKind()) + ` labelled "` + clusterv1.ClusterNameLabel + "=" + cluster + `"`
}

// title names an object in the name of a trial.
func (s *steadyState) title(m *member) string {
	if m.named {
		return s.words(m)
	}
	return "a generated " + m.key.Kind
}

// makeup is the same text for states that have the same kinds of resource for the same kinds of object.
func (s *steadyState) makeup() string {
	parts := map[string]bool{}
	for _, m := range s.where(s.needsCleanup) {
		parts[m.key.Kind] = true
	}
	for _, r := range s.resources() {
		parts[r.Owner.Kind+" "+string(r.Kind)] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(parts)), ", ")
}

// hasRepeatableResources reports whether the cloud comes out alike at any pace, and so can be compared.
func (s *steadyState) hasRepeatableResources() bool {
	return slices.EqualFunc(s.state.ResourceTable, s.again.ResourceTable, slices.Equal)
}
