// Package endstate describes a world in words that do not depend on the way there.
//
// Two runs of a scenario that differ in their faults end with different IDs, addresses and generated
// names, even if both went well. The description leaves those out, so that an exploration can compare
// how a trial ended with how the run with no fault did. Where the operator has no cloud, it also has the
// content and the owners of each object that the operator made.
package endstate

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/made"
	"github.com/seatrial/seatrial/internal/sim"
	"github.com/seatrial/seatrial/internal/trace"
)

// Header is the first row of a table of descriptions.
var Header = []string{"who", "what is so"}

// FactSeparator stands between the facts in one cell of such a table.
const FactSeparator = "; "

// SomeoneElse is the subject of the resources that belong to no object.
const SomeoneElse = "someone else"

// generated begins the subject of an object whose name may differ from run to run.
const generated = "a generated "

// Description is what is so of one object, or of someone's resources.
type Description struct {
	Subject string
	Facts   []string
}

// Describe returns each object that the scenario has touched and that still exists or has resources, sorted.
func Describe(w *sim.World) []Description {
	type place struct {
		site string
		key  object.Key
	}
	described := map[place]*Description{}
	for _, e := range w.Trace.Outline() {
		at := place{e.Site, e.Object}
		if e.Type == trace.Change && e.Workload == "" && described[at] == nil && !made.IsBookkeeping(e.Object) {
			api, _ := w.APIServers.Site(e.Site) // It is open, or nothing in it could have changed.
			described[at] = &Description{subjectOf(e), objectFacts(api.Store.Get(e.Object))}
		}
	}
	if w.Blueprint.MakesObjects && len(w.Blueprint.Clouds) == 0 {
		for key, o := range madeObjects(w) {
			d := described[place{key: key}]
			d.Facts = append(d.Facts, contentFacts(o)...)
			if made.Stem(o) != "" {
				d.Subject = "a generated " + key.Kind
			}
		}
	}
	for _, r := range Resources(w) {
		owner := place{key: r.Owner}
		if described[owner] == nil {
			described[owner] = &Description{Subject: SomeoneElse}
		}
		described[owner].Facts = append(described[owner].Facts, resourceFact(w.Cloud.Cloud, r))
	}

	var all []Description
	for _, d := range described {
		slices.Sort(d.Facts)
		if len(d.Facts) > 0 {
			all = append(all, *d)
		}
	}
	slices.SortFunc(all, func(a, b Description) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), slices.Compare(a.Facts, b.Facts))
	})
	return all
}

// Table writes descriptions as the steps about the whole world read them.
func Table(all []Description) [][]string {
	table := [][]string{Header}
	for _, d := range all {
		table = append(table, []string{d.Subject, strings.Join(d.Facts, FactSeparator)})
	}
	return table
}

// IsGenerated reports whether a subject stands for objects whose names may differ from run to run.
func IsGenerated(subject string) bool { return strings.HasPrefix(subject, generated) }

// CanName reports whether a subject is an object that has existed, or stands for no one object.
func CanName(w *sim.World, subject string) bool {
	return subject == SomeoneElse || IsGenerated(subject) ||
		slices.ContainsFunc(w.Trace.Outline(), func(e *trace.Entry) bool { return e.Type == trace.Change && subjectOf(e) == subject })
}

// Retains reports whether a spec says to keep a resource that is in the cloud.
func Retains(w *sim.World) bool {
	return slices.ContainsFunc(w.Cloud.Resources(), func(r fakecloud.Resource) bool { return w.Owners.Of(r).Retained })
}

// subjectOf names an object, given its first change.
func subjectOf(first *trace.Entry) string {
	subject := first.Object.String()
	if hasGeneratedName(first) {
		subject = generated + first.Object.Kind
	}
	if first.Site != "" {
		subject += " in the " + first.Site + " cluster"
	}
	return subject
}

// hasGeneratedName reports whether an object may have another name in another run, given its first change.
func hasGeneratedName(first *trace.Entry) bool {
	existedBefore := first.Change.Old != nil
	if existedBefore || first.Actor == trace.Scenario {
		return false
	}
	return first.Actor != trace.Operator || first.Change.New.GetGenerateName() != ""
}

func objectFacts(o *unstructured.Unstructured) []string {
	if o == nil {
		return nil
	}
	facts := []string{"exists"}
	if o.GetDeletionTimestamp() != nil {
		facts[0] = "is being deleted"
	}
	for _, finalizer := range o.GetFinalizers() {
		facts = append(facts, "held by "+finalizer)
	}
	for _, condition := range object.Conditions(o) {
		facts = append(facts, condition.Type+"="+condition.Status)
	}
	return facts
}
