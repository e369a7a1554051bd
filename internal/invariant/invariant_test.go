package invariant_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/invariant"
)

// The outcomes. The last two are followed by the beginning of the message.
const holds, broken, doubted = "holds", "broken: ", "doubted: "

// An example is something that happens in a world, and what an invariant makes of it.
type example struct {
	name string
	play func(*world)
	// want is the outcome for both forms of the invariant, unless exact or inferred gives another.
	// A form with no outcome is not tried, because its driver cannot produce such a trace.
	want, exact, inferred string
}

type form struct {
	name       string
	invariants func(*world) []invariant.Invariant
	want       func(example) string
}

var forms = []form{
	{"exact", func(w *world) []invariant.Invariant { return invariant.Exact(w) }, func(e example) string { return cmp.Or(e.exact, e.want) }},
	{"inferred", func(w *world) []invariant.Invariant { return invariant.Inferred(w) }, func(e example) string { return cmp.Or(e.inferred, e.want) }},
}

func TestExamples(t *testing.T) {
	for name, all := range examples {
		for _, e := range all {
			for _, f := range forms {
				if f.want(e) != "" {
					t.Run(name+"/"+f.name+"/"+e.name, func(t *testing.T) { try(t, name, f, e) })
				}
			}
		}
	}
}

func try(t *testing.T, name string, f form, e example) {
	w := newWorld(t)
	all := f.invariants(w)
	at := slices.IndexFunc(all, func(i invariant.Invariant) bool { return i.Name == name })
	if at < 0 {
		t.Fatalf("there is no %s form of %s: add it to the list", f.name, name)
	}
	w.rule = all[at]
	e.play(w)
	if got := w.finish(); !strings.HasPrefix(got, f.want(e)) {
		t.Errorf("got  %s\nwant %s", got, f.want(e))
	}
}

func TestEveryInvariantHasABreachAndANearMissInBothForms(t *testing.T) {
	for _, f := range forms {
		for _, i := range f.invariants(newWorld(t)) {
			for _, other := range forms {
				for _, outcome := range []string{holds, broken} {
					if !slices.ContainsFunc(examples[i.Name], func(e example) bool { return strings.HasPrefix(other.want(e), outcome) }) {
						t.Errorf("examples_test.go has no example of %s whose %s outcome is %q", i.Name, other.name, outcome)
					}
				}
			}
		}
	}
}
