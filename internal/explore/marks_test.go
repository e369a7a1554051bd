package explore

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

// annotating returns a run in which a step creates an object with the first annotations, and the operator gives it each of the others in turn.
func annotating(annotations ...map[string]string) trial {
	recorded := trace.New("test", 1, func() []string { return nil })
	var old *unstructured.Unstructured
	actor := trace.Scenario
	for _, next := range annotations {
		o := &unstructured.Unstructured{}
		o.SetAnnotations(next)
		recorded.Add(&trace.Entry{Type: trace.Change, Actor: actor, Site: "garden", Object: object.Key{Kind: "Toy", Name: "a"}, Change: &stored.Change{Old: old, New: o}})
		old, actor = o, trace.Operator
	}
	return trial{outcome: runner.Outcome{Result: runner.Result{Trace: recorded, EndState: &runner.EndState{}}}}
}

func TestOnlyTheOperatorsLastingMarksAreClaimed(t *testing.T) {
	run := func(pace string) trial {
		return annotating(
			map[string]string{"users": "own"},
			map[string]string{"users": "own", "busy": "yes", "signal": "wait"},
			map[string]string{"users": "own", "signal": "go", "tries": "2", "pace": pace})
	}
	claims := markClaims(run("quick"), run("slow"))
	if len(claims) != 1 || claims[0].Text != `Toy "a" in the garden cluster matches:` || claims[0].DocString.Content != `{"metadata":{"annotations":{"signal":"go"}}}` {
		t.Errorf("got %+v", claims)
	}
	withCloud := run("quick")
	withCloud.outcome.Trace.(*trace.Trace).Add(&trace.Entry{Type: trace.Call, Actor: trace.Operator, Call: &fakecloud.Call{Verb: fakecloud.Create, Kind: fakecloud.Server}})
	if claims := markClaims(withCloud, run("slow")); len(claims) > 0 {
		t.Errorf("an operator with a cloud is held to %+v", claims)
	}
}
