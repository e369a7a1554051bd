package live

import (
	"regexp"
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
)

const fence = `"""`

var keyword = regexp.MustCompile(`(?i)^\s*(given|when|then|and|but|\*)\s+`)

// attachmentEnded reports whether the lines below a step are complete: a doc
// string at its closing fence, anything else at a blank line.
func attachmentEnded(below []string) bool {
	if len(below) == 0 {
		return false
	}
	last := strings.TrimSpace(below[len(below)-1])
	if strings.HasPrefix(strings.TrimSpace(below[0]), fence) {
		return len(below) > 1 && last == fence
	}
	return last == ""
}

// parseStep reads a typed step, which may lack its keyword and its fences.
func parseStep(line string, below, tags []string) (feature.Step, error) {
	if !keyword.MatchString(line) {
		line = "* " + line
	}
	attachment := strings.TrimRight(strings.Join(below, "\n"), " \n")
	if bare := strings.TrimSpace(attachment); bare != "" && !strings.HasPrefix(bare, fence) && !strings.HasPrefix(bare, "|") {
		attachment = fence + "\n" + attachment + "\n" + fence
	}
	scenarios, err := feature.Parse("prompt", []byte("Feature: Live\n"+strings.Join(feature.TagsToWrite(tags, nil), " ")+"\nScenario: Live\n"+line+"\n"+attachment))
	if err != nil {
		return feature.Step{}, err
	}
	return scenarios[0].Steps[0], nil
}
