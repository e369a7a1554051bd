package world

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// Description is what is so of one object, or of someone's resources. It leaves
// out what depends on the way there: IDs, addresses and generated names.
type Description struct {
	Subject string
	Facts   []string
}

// Describe returns each object that the scenario has touched and that still
// exists or has resources, sorted.
func (w *World) Describe() []Description {
	type place struct {
		site string
		key  object.Key
	}
	described := map[place]*Description{}
	for _, e := range w.trace.Entries() {
		if at := (place{e.Site, e.Object}); e.Type == trace.Change && described[at] == nil {
			api, _ := w.Site(e.Site) // It is open, or nothing in it could have changed.
			described[at] = &Description{subjectOf(e), objectFacts(api.Get(e.Object))}
		}
	}
	resources := w.cloud.Resources()
	ids := map[string]bool{}
	for _, r := range resources {
		ids[r.ID] = true
	}
	for _, r := range resources {
		if r.Origin == fakecloud.ByCloud || r.Kind == fakecloud.Token || r.Kind == fakecloud.Release {
			continue
		}
		tenure := state{w}.Tenure(r)
		owner := place{key: tenure.Owner}
		if described[owner] == nil {
			described[owner] = &Description{Subject: "someone else"}
		}
		described[owner].Facts = append(described[owner].Facts, w.resourceFact(r, anonymous(tenure.Role, ids, r.ID)))
	}

	var all []Description
	for _, d := range described {
		if slices.Sort(d.Facts); len(d.Facts) > 0 {
			all = append(all, *d)
		}
	}
	slices.SortFunc(all, func(a, b Description) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), slices.Compare(a.Facts, b.Facts))
	})
	return all
}

// subjectOf names the object of its first change.
func subjectOf(first *trace.Entry) string {
	subject, created := first.Object.String(), first.Change.Old == nil
	if created && first.Actor != trace.Scenario && (first.Actor != trace.Operator || first.Change.New.GetGenerateName() != "") {
		subject = "a generated " + first.Object.Kind
	}
	if first.Site != "" {
		subject += " in the " + first.Site + " cluster"
	}
	return subject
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

func (w *World) resourceFact(r fakecloud.Resource, role string) string {
	fact := "has a " + string(r.Kind)
	if role != "" {
		fact += " (" + role + ")"
	}
	joined := map[fakecloud.Kind]int{}
	for _, ref := range r.Attached {
		if other, _ := w.cloud.Resource(ref); ref != r.Parent && other.Parent != r.Ref {
			joined[ref.Kind]++
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(joined)) {
		fact += fmt.Sprintf(" + %d %s", joined[kind], kind)
	}
	if r.Deleting {
		fact += " being deleted"
	}
	return fact
}

// anonymous takes the IDs and addresses that the cloud chose out of a role.
// A role that has the resource's own ID has a name that the operator chose.
func anonymous(role string, ids map[string]bool, own string) string {
	words := strings.Fields(role)
	for n, word := range words {
		if _, err := netip.ParseAddr(word); err == nil {
			words[n] = "ADDRESS"
		} else if at, err := netip.ParseAddrPort(word); err == nil {
			words[n] = fmt.Sprint("ADDRESS:", at.Port())
		} else if ids[word] && word != own {
			words[n] = "ID"
		}
	}
	return strings.Join(words, " ")
}

// Retains reports whether a spec says to keep a resource that is in the cloud.
func (w *World) Retains() bool {
	return slices.ContainsFunc(w.cloud.Resources(), func(r fakecloud.Resource) bool { return state{w}.Tenure(r).Retained })
}

// Watched returns the kinds that the operator has watched, by the name of their API server.
func (w *World) Watched() map[string][]schema.GroupKind {
	w.mu.Lock()
	defer w.mu.Unlock()
	watched := map[string][]schema.GroupKind{}
	for _, api := range w.apis {
		watched[api.site] = slices.Clone(api.watched)
	}
	return watched
}

func (a *API) noteWatch(resource schema.GroupResource) {
	kind, _ := a.server.Kinds.Serving(resource)
	a.world.mu.Lock()
	defer a.world.mu.Unlock()
	if !slices.Contains(a.watched, kind.GroupKind()) {
		a.watched = append(a.watched, kind.GroupKind())
	}
}
