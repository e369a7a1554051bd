package endstate

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/made"
	"github.com/seatrial/seatrial/internal/sim"
)

// madeObjects returns the objects that the operator has made and that still exist.
func madeObjects(w *sim.World) map[object.Key]*unstructured.Unstructured {
	objects := map[object.Key]*unstructured.Unstructured{}
	for _, e := range w.Trace.Outline() {
		if o := w.APIServers.Home.Store.Get(e.Object); o != nil && made.IsCreation(e) {
			objects[e.Object] = o
		}
	}
	return objects
}

// plainValue matches what can stand in a table as it is.
var plainValue = regexp.MustCompile(`^[\w./:@+=,-]{0,60}$`)

// Content returns what a cell of a table says that an object holds.
func Content(cell string) string {
	facts := slices.DeleteFunc(strings.Split(cell, FactSeparator), func(fact string) bool { return !strings.HasPrefix(fact, "has ") })
	return strings.Join(facts, FactSeparator)
}

// contentFacts gives what an object holds, and which kinds own it. A value that is long or not plain is given by its digest.
func contentFacts(o *unstructured.Unstructured) (facts []string) {
	for _, owner := range o.GetOwnerReferences() {
		facts = append(facts, "owned by a "+owner.Kind)
	}
	for _, entry := range made.Content(o) {
		path, value, _ := strings.Cut(entry, "=")
		if !plainValue.MatchString(value) {
			entry = fmt.Sprintf("%s=#%.4x", path, sha256.Sum256([]byte(value)))
		}
		facts = append(facts, "has "+entry)
	}
	return facts
}
