package world

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/outside"
)

// narrowing is what a doubt is about when it concerns a step, and no invariant.
const narrowing = "for <object>"

// onlooker is the world as the invariants see it from outside the operator.
type onlooker struct {
	state
	guest *guest
}

func (o onlooker) Objects() []*unstructured.Unstructured { return o.guest.Objects() }
func (o onlooker) Wall() time.Duration                   { return time.Since(o.began) }
func (o onlooker) Doubt(about, why string)               { o.guest.doubt(about, why) }

func (w *World) allInvariants() []invariant.Invariant {
	if w.guest == nil {
		return invariant.All(state{w})
	}
	return invariant.Outside(onlooker{state{w}, w.guest})
}

// doubt keeps the first reason why something that is being checked cannot be judged.
func (g *guest) doubt(about, why string) {
	checked := about == narrowing || slices.ContainsFunc(g.invariants, func(i invariant.Invariant) bool { return i.Name == about })
	if checked && g.doubts[about] == "" {
		g.doubts[about] = why
	}
}

// doubtCaller notes that a step asked whether an unknown caller is some object.
func (g *guest) doubtCaller(caller fakecloud.Caller, key object.Key) {
	if g != nil && caller.Kind == outside.Unknown && (caller.Cluster == "" || key.GroupKind() != object.CoreKind("Cluster")) {
		g.doubt(narrowing, fmt.Sprintf("a call or a resource that is tied to no object was not counted for %s, though it may be its", key))
	}
}

// Unjudged says what could not be judged for an outside operator, and why.
func (w *World) Unjudged() (doubts []string) {
	if w.guest == nil {
		return nil
	}
	broken, _ := errors.AsType[*Violation](w.Err())
	for _, about := range slices.Sorted(maps.Keys(w.guest.doubts)) {
		if broken != nil && broken.Invariant == about {
			continue
		}
		what := "the invariant"
		if about == narrowing {
			what = "a step with"
		}
		doubts = append(doubts, fmt.Sprintf("%s %q cannot be judged: %s", what, about, w.guest.doubts[about]))
	}
	return doubts
}

// Shortened says which waits took less wall time than they say, because of a profile's maxWait. It is "" if none did.
func (w *World) Shortened() string {
	if w.guest == nil || len(w.guest.shortened) == 0 {
		return ""
	}
	return fmt.Sprintf("shortened to %s each: %s", w.guest.maxWait(), strings.Join(w.guest.shortened, ", "))
}

// Shortens reports whether a wait would take less wall time than it says, because of a profile's maxWait.
func (w *World) Shortens(wait time.Duration) bool {
	return w.guest != nil && w.guest.maxWait() > 0 && wait > w.guest.maxWait()
}
