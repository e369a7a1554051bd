package object

import (
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Condition is what every dialect of status condition has in common.
type Condition struct {
	Type    string `json:"type"`
	Status  string `json:"status"`
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
}

// Conditions returns status.conditions. A nil object has none.
func Conditions(o *unstructured.Unstructured) []Condition {
	var conditions []Condition
	for _, item := range field[[]any](o, []string{"status", "conditions"}) {
		fields, _ := item.(map[string]any)
		text := func(name string) string { value, _ := fields[name].(string); return value }
		conditions = append(conditions, Condition{text("type"), text("status"), text("reason"), text("message")})
	}
	return conditions
}

// FindCondition returns the condition of a type, in any letter case.
func FindCondition(o *unstructured.Unstructured, conditionType string) (Condition, bool) {
	for _, c := range Conditions(o) {
		if strings.EqualFold(c.Type, conditionType) {
			return c, true
		}
	}
	return Condition{}, false
}

// String puts the condition on one line.
func (c Condition) String() string {
	text := c.Type + "=" + c.Status
	if c.Reason != "" {
		text += " " + c.Reason
	}
	if c.Message != "" {
		text += ": " + strings.Join(strings.Fields(c.Message), " ")
	}
	return text
}
