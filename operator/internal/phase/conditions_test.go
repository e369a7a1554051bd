package phase

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

func TestSetCondition(t *testing.T) {
	refusal := func(status int, detail string) Outcome {
		return Fail("Broken", &cloud.Error{Op: "create server", Status: status, Detail: detail})
	}
	start, later := metav1.NewTime(time.Unix(100, 0)), metav1.NewTime(time.Unix(200, 0))
	for name, tc := range map[string]struct {
		next       Outcome
		generation int64
		message    string
		news       bool
		since      metav1.Time
	}{
		"the same failure in other words": {refusal(400, "second"), 1, "create server: 400 Bad Request: first", false, start},
		"the same failure after an edit":  {refusal(400, "second"), 2, "create server: 400 Bad Request: second", true, start},
		"another status":                  {refusal(409, "second"), 1, "create server: 409 Conflict: second", true, start},
		"success":                         {Done(Available), 1, "", true, later},
	} {
		t.Run(name, func(t *testing.T) {
			var conditions []metav1.Condition
			setCondition(&conditions, report{Ready, refusal(400, "first")}, 1, start)
			news := setCondition(&conditions, report{Ready, tc.next}, tc.generation, later)
			if got := conditions[0]; news != tc.news || got.Message != tc.message || !got.LastTransitionTime.Equal(&tc.since) {
				t.Errorf("got %+v and news %v", got, news)
			}
		})
	}
}
