package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/invariant"
	"github.com/seatrial/seatrial/internal/judge"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/source"
	"github.com/seatrial/seatrial/internal/spelling"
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

const knownFailureTag, seedPrefix, allowPrefix = "@known-failure", "@seed-", "@allow-"

func readTags(scenario feature.Scenario) (t tags, err error) {
	seedLine := 0
	for n, written := range scenario.Tags {
		line, earlierSeed := scenario.Line, t.seed
		if n < len(scenario.TagLines) {
			line = scenario.TagLines[n]
		}
		err := t.read(written)
		if t.seed != earlierSeed {
			// A scenario's own seed overrides its feature's, but of two side by side one would be ignored.
			if line == seedLine && *t.seed != *earlierSeed {
				err = fmt.Errorf("the tag %s contradicts %s%d: keep one, or write a scenario for each seed", written, seedPrefix, *earlierSeed)
			}
			seedLine = line
		}
		if err != nil {
			return t, &source.Error{Path: scenario.Path, Line: line, Message: err.Error()}
		}
	}
	return t, nil
}

// read takes in one tag. A tag that is not ours is the user's own, unless it is close to one of ours.
func (t *tags) read(written string) error {
	tag := strings.ToLower(written)
	seed, notSeed := strconv.ParseUint(strings.TrimPrefix(tag, seedPrefix), 10, 64)
	var name string
	switch {
	case notSeed == nil:
		t.seed = &seed
		return nil
	case tag == feature.LiteralTag:
		return nil
	case strings.HasPrefix(tag, allowPrefix):
		name = strings.TrimPrefix(tag, allowPrefix)
		t.waived = append(t.waived, name)
	case isKnownFailureTag(tag) && t.knownFailure != "" && t.knownFailure != tag:
		return fmt.Errorf("the tag %s contradicts %s: a scenario fails in one way, so keep one", written, t.knownFailure)
	case tag == knownFailureTag:
		t.knownFailure = tag
		return nil
	case isKnownFailureTag(tag):
		name = strings.TrimPrefix(tag, knownFailureTag+"-")
		t.knownFailure, t.knownInvariant = tag, name
	default:
		if meant := nearTag(tag); meant != "" {
			return fmt.Errorf("the tag %s would have no effect: write %s, or if the tag is your own, give it a name less like that", written, meant)
		}
		return nil
	}
	if !slices.Contains(invariant.Names(), name) {
		return fmt.Errorf("the tag %s names no invariant: they are %s", written, strings.Join(invariant.Names(), ", "))
	}
	if slices.Contains(t.waived, t.knownInvariant) {
		return fmt.Errorf("the tag %s%s turns off the invariant that %s expects to break: keep one", allowPrefix, t.knownInvariant, t.knownFailure)
	}
	return nil
}

func isKnownFailureTag(tag string) bool {
	return tag == knownFailureTag || strings.HasPrefix(tag, knownFailureTag+"-")
}

var (
	notInTagName = regexp.MustCompile(`[^\pL\pN]+`)
	// numberedTag splits a tag into the letters before its first number, and that number.
	numberedTag = regexp.MustCompile(`^(\pL+)(\d+)`)
	// notSeeds are ordinary words that are one letter away from "seed".
	notSeeds = []string{"speed", "feed", "need"}
)

// nearTag returns the tag of ours that a tag in lower case is a slip of, or "". Punctuation makes no difference.
func nearTag(tag string) string {
	bare := func(tag string) string { return notInTagName.ReplaceAllString(tag, "") }
	name := bare(tag)
	if found := numberedTag.FindStringSubmatch(name); found != nil && isSlipOrSame(found[1], "seed", 1) && !slices.Contains(notSeeds, found[1]) {
		if tag == seedPrefix+found[2] {
			return seedPrefix + "N with a number below 2^64"
		}
		return seedPrefix + found[2]
	}
	for _, rule := range invariant.Names() {
		// "@slow-leak" is two letters away from "@allow-leak", and may well be meant.
		if isSlipOrSame(name, bare(allowPrefix+rule), 1) || name == bare("allowed"+rule) {
			return allowPrefix + rule
		}
		if ours := knownFailureTag + "-" + rule; isSlipOrSame(name, bare(ours), 2) {
			return ours
		}
	}
	switch {
	case isSlipOrSame(name, bare(knownFailureTag), 2) && name != "unknownfailure", strings.HasPrefix(name, "knownfail"):
		return knownFailureTag
	case isSlipOrSame(name, bare(feature.LiteralTag), 2):
		return feature.LiteralTag
	case tag == seedPrefix:
		return seedPrefix + "N"
	}
	return ""
}

func isSlipOrSame(word, known string, slips int) bool {
	return len(word) <= len(known)+slips && spelling.Distance(word, known) <= slips
}

// expects reports whether a failure is the known one.
func (t tags) expects(failure error, lastStep int) bool {
	if violation := (*judge.Violation)(nil); errors.As(failure, &violation) {
		return violation.Invariant == t.knownInvariant
	}
	var step script.StepFailure
	return t.knownFailure != "" && t.knownInvariant == "" && errors.As(failure, &step) && step.Step == lastStep
}
