package apiserver

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// SortCauses puts the causes of a refusal as invalid in one order, in its message too.
// Validators list them in a map's, which would differ from run to run. Any other reply is left as it is.
func SortCauses(reply []byte) []byte {
	const opening = " is invalid: ["
	var status metav1.Status
	if json.Unmarshal(reply, &status) != nil || status.Details == nil {
		return reply
	}
	causes := status.Details.Causes
	spell := func() string {
		var texts []string
		for _, cause := range causes {
			if text := cause.Field + ": " + cause.Message; !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
		return opening + strings.Join(texts, ", ") + "]"
	}
	subject, listed := strings.CutSuffix(status.Message, spell())
	if !listed {
		return reply
	}
	slices.SortFunc(causes, func(a, b metav1.StatusCause) int {
		return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})
	status.Message = subject + spell()
	sorted, _ := json.Marshal(status) // It has just been read from JSON.
	return sorted
}
