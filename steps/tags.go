package steps

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/harness/feature"
)

// tags are those of a scenario's tags that change how it is run or judged.
type tags struct {
	waived []string
	// knownFailure is the tag that says the scenario must fail, or "".
	knownFailure string
	// knownInvariant is the invariant that must break. Empty means that the last step must fail.
	knownInvariant string
	// seed is the one that the scenario insists on, if any.
	seed *uint64
}

func (t tags) seedOr(given uint64) uint64 { return ptr.Deref(t.seed, given) }

func (t tags) allowsLeaks() bool { return slices.Contains(t.waived, "leak") }

// ExpectsFailure reports whether a sound scenario is tagged as a known failure.
func (*Engine) ExpectsFailure(scenario feature.Scenario) bool {
	t, _ := readTags(scenario)
	return t.knownFailure != ""
}

func readTags(scenario feature.Scenario) (t tags, err error) {
	for _, written := range scenario.Tags {
		tag := strings.ToLower(written)
		if seed, err := strconv.ParseUint(strings.TrimPrefix(tag, "@seed-"), 10, 64); err == nil {
			t.seed = &seed
		}
		var invariant string
		if name, ok := strings.CutPrefix(tag, "@allow-"); ok {
			invariant, t.waived = name, append(t.waived, name)
		} else if name, ok := strings.CutPrefix(tag, "@known-failure-"); ok {
			invariant, t.knownFailure, t.knownInvariant = name, tag, name
		} else {
			if tag == "@known-failure" {
				t.knownFailure = tag
			}
			continue
		}
		if !slices.Contains(world.Invariants(), invariant) {
			return t, &feature.Error{Path: scenario.Path, Line: scenario.Line, Message: fmt.Sprintf(
				"the tag %s names no invariant: they are %s", written, strings.Join(world.Invariants(), ", "))}
		}
	}
	return t, nil
}

// expects reports whether a failure is the known one.
func (t tags) expects(failure error, lastStep int) bool {
	if violation := (*world.Violation)(nil); errors.As(failure, &violation) {
		return violation.Invariant == t.knownInvariant
	}
	var step stepFailure
	return t.knownFailure != "" && t.knownInvariant == "" && errors.As(failure, &step) && step.step == lastStep
}
