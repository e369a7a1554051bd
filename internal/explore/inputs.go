package explore

import (
	"encoding/json"
	"maps"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// inputs holds what the steps of a run wrote into each object, as one merge patch for each write.
type inputs map[object.Key][]string

func inputsOf(t trial) inputs {
	all := inputs{}
	for _, e := range t.outcome.Trace.(*trace.Trace).Entries() {
		if e.Type == trace.Change && e.Actor == trace.Scenario && e.Change.New != nil {
			patch, _ := jsonpatch.CreateMergePatch(settingsOf(e.Change.Old), settingsOf(e.Change.New)) // Both are JSON objects.
			all[e.Object] = append(all[e.Object], string(patch))
		}
	}
	return all
}

// settingsOf returns an object's spec, or a ConfigMap's data. A Secret's is left out, since each run is issued its own credentials.
func settingsOf(o *unstructured.Unstructured) []byte {
	settings := map[string]any{}
	if o != nil && o.GetKind() != "Secret" {
		settings["spec"], settings["data"] = o.Object["spec"], o.Object["data"]
	}
	text, _ := json.Marshal(settings) // It is made of JSON values.
	return text
}

// equalBut reports whether two runs gave the same to every object but one. Steps can pass a value on, as the one that adds
// machines does with the cluster's region. The cloud then differs in ways that a change of the one object need not bring about.
func (in inputs) equalBut(exempt object.Key, other inputs) bool {
	first, second := maps.Clone(in), maps.Clone(other)
	delete(first, exempt)
	delete(second, exempt)
	return maps.EqualFunc(first, second, slices.Equal)
}
