package refusal

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// SortCauses sorts the causes for which an object is invalid, in the reply's message too. Validators
// list them in the order of a map, which differs from run to run. Any other reply is left as it is.
func SortCauses(reply []byte) []byte {
	const opening = " is invalid: ["
	var status metav1.Status
	if json.Unmarshal(reply, &status) != nil || status.Details == nil {
		return reply
	}
	causes := status.Details.Causes
	listCauses := func() string {
		var texts []string
		for _, cause := range causes {
			if text := cause.Field + ": " + cause.Message; !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
		return opening + strings.Join(texts, ", ") + "]"
	}
	subject, listed := strings.CutSuffix(status.Message, listCauses())
	if !listed {
		return reply
	}
	slices.SortFunc(causes, func(a, b metav1.StatusCause) int {
		return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})
	status.Message = subject + listCauses()
	sorted, _ := json.Marshal(status) // It has just been read from JSON.
	return sorted
}
