package live

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// transcript is the steps that have been performed.
type transcript struct {
	tags []string
	// folder is what the paths in the steps are relative to.
	folder string
	steps  []performed
	// saved is the file last written. It may be written again as long as it still holds savedText.
	saved, savedText string
}

func newTranscript(played feature.Scenario, seed uint64) transcript {
	t := transcript{tags: played.Tags, folder: filepath.Dir(played.Path)}
	if seed != runner.DefaultSeed {
		// A seed of the scenario's own comes later, and so wins.
		t.tags = slices.Concat([]string{fmt.Sprint("@seed-", seed)}, t.tags)
	}
	return t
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
	text, err := t.text(filepath.Dir(path))
	if err != nil {
		return err
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if t.mayReplace(path) {
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	}
	file, err := os.OpenFile(path, flags, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already: choose another name", path)
	} else if err != nil {
		return err
	}
	t.saved, t.savedText = path, text
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

func (t *transcript) mayReplace(path string) bool {
	if path != t.saved {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && string(text) == t.savedText
}

// text is the feature file, for a folder.
func (t *transcript) text(folder string) (string, error) {
	var body strings.Builder
	var run []feature.Step
	for _, e := range replay(t.steps) {
		step, err := e.Moved(e.file, t.folder, folder)
		if err != nil {
			return "", err
		}
		margin := "    "
		if e.remark != "" {
			body.WriteString(margin + "# " + e.remark + "\n")
		}
		if e.leftOut {
			margin += "# "
		} else {
			run = append(run, step)
		}
		for _, line := range linesOf(step) {
			body.WriteString(strings.TrimRight(margin+line, " ") + "\n")
		}
	}
	head := "Feature: A live world\n\n"
	if tags := feature.TagsToWrite(t.tags, run); len(tags) > 0 {
		head += "  " + strings.Join(tags, " ") + "\n"
	}
	return head + "  Scenario: The steps so far\n" + body.String(), nil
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
