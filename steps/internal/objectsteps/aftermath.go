package objectsteps

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/trace"
)

// aftermath is the scenario's last patch and what has followed it. It reads each entry of the trace once.
type aftermath struct {
	read int
	// warnings holds all that the operator has emitted, before the patch too.
	warnings map[warning]bool

	// patch is nil until a step has patched something.
	patch *trace.Entry
	// newWarning is the first since the patch that was never emitted before it.
	newWarning *trace.Entry
	// first holds each object's first change since, whose old state is the one before the patch.
	first map[object.Key]*trace.Entry
	// changed holds those of the objects that the operator has changed since.
	changed []*trace.Entry
}

type warning struct {
	about object.Key
	trace.KubernetesEvent
}

func newAftermath() *aftermath {
	return &aftermath{warnings: map[warning]bool{}, first: map[object.Key]*trace.Entry{}}
}

func (a *aftermath) catchUp(t *trace.Trace) {
	for e := range t.Since(a.read) {
		a.read++
		switch {
		case e.Type == trace.Write && e.Actor == trace.Scenario && strings.HasPrefix(e.Text, "patch"):
			a.patch, a.newWarning, a.changed = e, nil, nil
			clear(a.first)
		case e.Type == trace.Event && e.Actor == trace.Operator && e.Event.Type == corev1.EventTypeWarning:
			this := warning{e.Object, *e.Event}
			if a.newWarning == nil && !a.warnings[this] {
				a.newWarning = e
			}
			a.warnings[this] = true
		case e.Type == trace.Change:
			if a.first[e.Object] == nil {
				a.first[e.Object] = e
			}
			if e.Actor == trace.Operator && !slices.Contains(a.changed, a.first[e.Object]) {
				a.changed = append(a.changed, a.first[e.Object])
			}
		}
	}
}

// answer says how the patch was refused or reported, or returns "".
func (a *aftermath) answer(s *script.Scene) string {
	if a.patch.Failed {
		return "the API server refused the patch"
	}
	if e := a.newWarning; e != nil {
		return fmt.Sprintf("%s got the Warning %s", e.Object, e.Event.Reason)
	}
	if e, now := a.first[a.patch.Object], s.Get(a.patch.Object); e == nil || now != nil && reflect.DeepEqual(e.Change.Old.Object["spec"], now.Object["spec"]) {
		return "the spec is as it was before the patch"
	}
	for _, e := range a.changed {
		old, now := e.Change.Old, s.Get(e.Object)
		if old == nil || now == nil {
			continue
		}
		if object.Text(old, "status", "failureMessage") != object.Text(now, "status", "failureMessage") {
			return fmt.Sprintf("%s has a new failureMessage", e.Object)
		}
		for _, condition := range object.Conditions(now) {
			if !slices.Contains(object.Conditions(old), condition) {
				return fmt.Sprintf("%s now has %s", e.Object, condition)
			}
		}
	}
	return ""
}
