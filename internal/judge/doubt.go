package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/seatrial/seatrial/internal/invariant"
)

// narrowedStep stands in place of an invariant's name for a doubt about a step.
const narrowedStep = "for <object>"

// Doubt notes why an invariant cannot be judged, unless it is waived.
func (j *Judge) Doubt(name, why string) {
	if slices.ContainsFunc(j.invariants, func(i invariant.Invariant) bool { return i.Name == name }) {
		j.doubts[name] = cmp.Or(j.doubts[name], why)
	}
}

// DoubtStep notes why a step that is narrowed to an object cannot be judged.
func (j *Judge) DoubtStep(why string) { j.doubts[narrowedStep] = cmp.Or(j.doubts[narrowedStep], why) }

// Unjudged says what could not be judged, and why. An invariant that failed the scenario has been judged after all.
func (j *Judge) Unjudged() (doubts []string) {
	broken := invariantOf(j.Err())
	for _, name := range slices.Sorted(maps.Keys(j.doubts)) {
		if name == broken {
			continue
		}
		what := "the invariant"
		if name == narrowedStep {
			what = "a step with"
		}
		doubts = append(doubts, fmt.Sprintf("%s %q cannot be judged: %s", what, name, j.doubts[name]))
	}
	return doubts
}
