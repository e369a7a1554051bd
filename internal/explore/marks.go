package explore

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// mark is a label or an annotation on an object, with its value.
type mark struct {
	site               string
	object             object.Key
	field, name, value string
}

// plainWord matches a value that cannot be an ID, a time, a count or a hash, any of which a fault may rightly change.
var plainWord = regexp.MustCompile(`^[A-Za-z-]*$`)

// markClaims demands the labels and annotations that the operator leaves on the scenario's objects at either pace. For an operator that
// writes to no cloud they may be its whole result, as when it signals to another controller, and the table of the world leaves them out.
func markClaims(quick, slow trial) (claims []step) {
	if len(requestsIn(quick)) > 0 {
		return nil
	}
	again := marksIn(slow)
	for _, m := range marksIn(quick) {
		if slices.Contains(again, m) {
			document, _ := json.Marshal(map[string]map[string]map[string]string{"metadata": {m.field: {m.name: m.value}}}) // They are texts.
			claims = append(claims, withDocument(wait("%s%s matches:", objectWords(quick.outcome.EndState, m.object), siteWords(m.site)), string(document)))
		}
	}
	return claims
}

// marksIn returns the plain marks that the operator put on objects which steps created, and that are still there at the end.
func marksIn(t trial) (marks []mark) {
	named := map[mark]bool{}
	for _, e := range t.outcome.Trace.(*trace.Trace).Entries() {
		if e.Type != trace.Change || e.Workload != "" {
			continue
		}
		on := mark{site: e.Site, object: e.Object}
		if e.Change.Old == nil {
			named[on] = e.Actor == trace.Scenario
		}
		before, after := marksOf(on, e.Change.Old), marksOf(on, e.Change.New)
		marks = slices.DeleteFunc(marks, func(m mark) bool { return slices.Contains(before, m) && !slices.Contains(after, m) })
		if named[on] && e.Actor == trace.Operator {
			marks = append(marks, slices.DeleteFunc(after, func(m mark) bool { return slices.Contains(before, m) })...)
		}
	}
	return marks
}

// marksOf returns the plain marks of an object, which may be nil. On says where it is.
func marksOf(on mark, o *unstructured.Unstructured) (marks []mark) {
	if o == nil {
		return nil
	}
	for _, field := range []string{"labels", "annotations"} {
		values, _, _ := unstructured.NestedStringMap(o.Object, "metadata", field) // The API server has checked them.
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if plainWord.MatchString(values[name]) {
				marks = append(marks, mark{on.site, on.object, field, name, values[name]})
			}
		}
	}
	return marks
}
