package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/endstate"
	"github.com/seatrial/seatrial/internal/explore/specchange"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/trace"
)

// UnlessAnswered is the prefix of a claim about what a change of spec must bring about.
const UnlessAnswered = "unless the patch is refused or reported, "

// specChanges changes one field of an object of each of the operator's kinds. The world must then end as it does
// if the object is created that way, which another run shows.
func (v *variations) specChanges() {
	if !v.hasRepeatableResources() {
		return
	}
	for _, m := range v.oneOfEachKind(v.isInput) {
		for _, edit := range specchange.Edits(v.state.Schemas[m.key.GroupKind()], m.first.Object, m.Object) {
			var offer []step
			if edit.Offers != "" {
				offer = []step{premise("the%s cloud offers the %s %q", v.vendorWord(), edit.Offers, edit.Value)}
			}
			patch := withDocument(premise("I try to patch %s with:", v.words(m)), edit.Patch(m.Object))
			change := v.add(fmt.Sprintf("%s of %s is changed", edit, v.title(m)), v.after(offer, []step{patch, pass(rest)}))
			change.claims = func(x *explorer) []step { return v.asIfCreated(x, m, edit, offer) }
			if edit.IsNew {
				change.priority = mediumPriority
			}
		}
	}
}

// vendorWord names the cloud that has the state's resources, after a space.
func (s *steadyState) vendorWord() string {
	if len(s.state.Resources) == 0 {
		return ""
	}
	return " " + s.state.Resources[0].Vendor
}

func withDocument(s step, content string) step {
	s.DocString = &feature.DocString{Content: content}
	return s
}

// asIfCreated runs the scenario with an object created as an edit would leave it, and returns claims about what
// that changes. There are none if the scenario then fails, if nothing changes, or if the edit is not all that differs.
func (v *variations) asIfCreated(x *explorer, m *member, edit specchange.Edit, offer []step) []step {
	amendment := withDocument(premise("%s will be created with:", v.words(m)), edit.Patch(m.first.Object))
	steps := pointers(append(slices.Clone(offer), amendment)...)
	for _, s := range v.after() {
		// A value that was made up is often refused, and then there is no point in waiting an hour or trying again.
		hasty := *s
		hasty.premise, hasty.prompt = s.Role == relaxed.Act && !s.Optional, true
		steps = append(steps, &hasty)
	}
	t := x.run(plan{subject: v.subject, steps: steps, variation: "it is created with another " + edit.String()}, x.withEndState())
	end := t.outcome.EndState
	if t.outcome.Status != runner.Passed || end == nil || !v.isAsWell(end) || !v.inputs.equalBut(m.key, inputsOf(t)) {
		return nil
	}
	if len(v.resources()) == 0 && len(end.Resources) == 0 {
		return v.contentClaims(end)
	}
	var claims []step
	if !slices.EqualFunc(end.ResourceTable, v.state.ResourceTable, slices.Equal) {
		claims = append(claims, tableStep(UnlessAnswered+"the resources are:", end.ResourceTable))
	}
	runs := specchange.Runs{Before: v.state.Resources, Again: v.again.Resources, After: end.Resources, Requests: slices.Concat(v.requests, requestsIn(t))}
	for _, effect := range runs.Effects(edit) {
		claim := wait("%sthe cloud has at least 1 %s satisfying %q", UnlessAnswered, effect.Kind, effect.Test)
		claim.prompt = true
		claims = append(claims, claim)
	}
	return claims
}

// isAsWell reports whether all that is ready in the steady state is ready at another end too. An object that is
// not has been given a value that does not work, and what it then lacks says nothing of what a change should do.
func (s *steadyState) isAsWell(end *runner.EndState) bool {
	ready := func(table [][]string) int {
		return len(slices.DeleteFunc(slices.Clone(table), func(row []string) bool {
			return !slices.Contains(strings.Split(row[1], endstate.FactSeparator), "Ready=True")
		}))
	}
	return ready(end.Table) >= ready(s.state.Table)
}

// contentClaims is for an operator with no cloud. It is about the objects that it makes in both runs, and whose content differs.
func (s *steadyState) contentClaims(end *runner.EndState) []step {
	table := [][]string{endstate.Header}
	for _, row := range end.Table[1:] {
		before := slices.IndexFunc(s.state.Table, func(other []string) bool { return other[0] == row[0] })
		isRepeatable := before >= 0 && slices.ContainsFunc(s.again.Table, func(other []string) bool { return slices.Equal(other, s.state.Table[before]) })
		if isRepeatable && !endstate.IsGenerated(row[0]) && endstate.Content(row[1]) != endstate.Content(s.state.Table[before][1]) {
			table = append(table, row)
		}
	}
	if len(table) == 1 {
		return nil
	}
	return []step{tableStep(UnlessAnswered+"part of the world is:", table)}
}

// requestsIn returns the bodies of the operator's writes to the cloud.
func requestsIn(t trial) (bodies [][]byte) {
	for _, e := range t.outcome.Trace.(*trace.Trace).Entries() {
		if e.Type == trace.Call && e.Actor == trace.Operator && e.Call.IsWrite() {
			bodies = append(bodies, e.Call.Request)
		}
	}
	return bodies
}
