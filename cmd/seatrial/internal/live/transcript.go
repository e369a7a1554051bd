package live

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/seatrial/seatrial/internal/harness/feature"
)

// transcript is the steps that have been performed.
type transcript struct {
	tags  []string
	steps []performed
	// saved is the file last written, which may be written again.
	saved string
}

type performed struct {
	feature.Step
	failed bool
}

func (t *transcript) add(step feature.Step, failed bool) {
	t.steps = append(t.steps, performed{step, failed})
}

func (t *transcript) save(path string) error {
	// No shell has seen the path.
	path = strings.Trim(path, `"'`)
	if rest, atHome := strings.CutPrefix(path, "~/"); atHome {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		path = filepath.Join(home, rest)
	}
	switch {
	case path == "":
		return errors.New("name the file, as in: save incident.feature")
	case len(t.steps) == 0:
		return errors.New("there are no steps to save yet")
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if path == t.saved {
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	}
	file, err := os.OpenFile(path, flags, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already: choose another name", path)
	} else if err != nil {
		return err
	}
	t.saved = path
	_, err = file.WriteString(t.String())
	return errors.Join(err, file.Close())
}

// String is the feature file. A step that failed would end the scenario, so
// unless it is the last it is kept as a comment.
func (t *transcript) String() string {
	var text strings.Builder
	text.WriteString("Feature: A live world\n\n")
	if len(t.tags) > 0 {
		text.WriteString("  " + strings.Join(t.tags, " ") + "\n")
	}
	text.WriteString("  Scenario: The steps so far\n")
	for n, step := range t.steps {
		margin := "    "
		if step.failed && n < len(t.steps)-1 {
			margin = "    # "
			text.WriteString(margin + "This failed:\n")
		}
		for _, line := range linesOf(step.Step) {
			text.WriteString(strings.TrimRight(margin+line, " ") + "\n")
		}
	}
	return text.String()
}

var cellEscapes = strings.NewReplacer(`\`, `\\`, `|`, `\|`, "\n", `\n`)

func linesOf(step feature.Step) []string {
	word := step.Keyword
	if !keyword.MatchString(word + " ") {
		word = "*" // It was in another language.
	}
	lines := []string{word + " " + step.Text}
	if step.DocString != nil {
		content := strings.ReplaceAll(step.DocString.Content, fence, `\"\"\"`)
		for line := range strings.SplitSeq(fence+"\n"+content+"\n"+fence, "\n") {
			lines = append(lines, "  "+line)
		}
	}
	for _, row := range step.Table {
		line := "  |"
		for _, cell := range row {
			line += " " + cellEscapes.Replace(cell) + " |"
		}
		lines = append(lines, line)
	}
	return lines
}
