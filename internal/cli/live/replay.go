package live

import (
	"fmt"
	"slices"
	"time"

	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/relaxed"
	"github.com/seatrial/seatrial/internal/runner"
)

// performed is a step, and what came of it.
type performed struct {
	feature.Step
	// parts are what the step does, what it waits for and the time it lets pass.
	parts []relaxed.Line
	// failure is nil if nothing failed during the step. It may blame an earlier one, which said "from now on".
	failure *runner.Failure
	took    time.Duration
	// changed is true if the step itself changed an object or a resource.
	changed bool
}

// entry is a step of the saved scenario.
type entry struct {
	feature.Step
	// file is a path in the step's text, if it has one.
	file string
	// remark goes above the step, as a comment.
	remark string
	// leftOut makes the step a comment too.
	leftOut bool
}

// replay returns the steps that take a scenario the way that the live world went.
//
// A live world goes on after a failure, and a scenario does not. So a step that failed is left out, and what it
// did and the time it took stand in for it. Only a failure in the last step is kept, for the scenario to show.
func replay(steps []performed) (entries []entry) {
	places := make([]int, len(steps))
	for n, p := range steps {
		places[n] = len(entries)
		whole := entry{Step: p.Step, file: p.file()}
		switch f := p.failure; {
		case f == nil || n == len(steps)-1:
			entries = append(entries, whole)
		case f.Invariant != "":
			whole.remark = fmt.Sprintf("This breaks an invariant. To go on past it, tag the scenario @allow-%s.", f.Invariant)
			entries = append(entries, whole)
		case f.Step >= 0 && f.Step < n:
			standing := &entries[places[f.Step]]
			standing.remark, standing.leftOut = "This stopped holding later:", true
			entries = append(entries, p.standIns(true)...)
		default:
			// Only a step that acts and then waits, such as for a ready cluster, is known to have done all of its action.
			acted := p.changed && p.took > 0 && len(p.parts) > 1
			whole.remark, whole.leftOut = "This failed:", true
			if p.changed && !acted {
				whole.remark = "This failed halfway, and what it had changed by then is missing here:"
			}
			entries = slices.Concat(entries, []entry{whole}, p.standIns(acted))
		}
	}
	return entries
}

// standIns returns the step's action if that was done, and the time that the step took.
func (p performed) standIns(acted bool) (entries []entry) {
	if acted && len(p.parts) > 0 && p.parts[0].Role == relaxed.Act {
		entries = append(entries, entry{Step: p.parts[0].Step, file: p.file()})
		if len(p.parts) == 1 {
			return entries // An action that takes time will take it again.
		}
	}
	if p.took > 0 {
		entries = append(entries, entry{Step: feature.Step{Keyword: "*", Text: explore.TimePasses(p.took)}})
	}
	return entries
}

func (p performed) file() string {
	if len(p.parts) == 0 {
		return ""
	}
	return p.parts[0].File
}
