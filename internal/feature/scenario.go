package feature

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/seatrial/seatrial/internal/source"
)

// Scenario is one runnable scenario: its backgrounds are folded in, and an
// outline gives one for each Examples row.
type Scenario struct {
	// Path names the file as the user would type it.
	Path string
	// Line is the Scenario line, or the Examples row for an outline.
	Line int
	// Keyword is such as "Scenario" or "Scenario Outline", in the file's language.
	Keyword string
	// Feature and FeatureLine are the title and place of the Feature line.
	Feature     string
	FeatureLine int
	Name        string
	// Tags include the inherited ones, each with its @.
	Tags []string
	// TagLines has the line of each tag that was read from a file. Tags that a program adds go after those.
	TagLines []int
	// Steps start with those of the backgrounds.
	Steps []Step
	// Prose is the free text under the titles that lead to this scenario.
	Prose []Prose

	files  fs.FS    // nil means the disk
	spans  []span   // the lines that select it
	values []string // of an Examples row, less those that the name shows
}

// Step is one line of a scenario, with what is attached to it.
type Step struct {
	// Keyword is such as "Given", with no trailing space.
	Keyword string
	Text    string
	Line    int
	// DocString is nil if the step has none.
	DocString *DocString
	// Table is nil if the step has none. Its rows are equally long.
	Table [][]string
}

// DocString is the block of text under a step.
type DocString struct {
	Content string
	// Line is that of the first line of content.
	Line int
}

// Prose is a line of description, which is never run.
type Prose struct {
	Text string
	Line int
}

// Location is PATH:LINE, which selects this scenario alone.
func (s Scenario) Location() string {
	return fmt.Sprintf("%s:%d", s.Path, s.Line)
}

// Title is the name and, for an outline, those of the row's values that the name leaves out.
func (s Scenario) Title() string {
	if len(s.values) == 0 {
		return s.Name
	}
	return fmt.Sprintf("%s (%s)", s.Name, strings.Join(s.values, ", "))
}

// ReadFile reads a text file named relative to the feature file, as UTF-8 with
// LF line ends whichever way it was saved.
func (s Scenario) ReadFile(rel string) ([]byte, error) {
	return source.ReadText(orDisk(s.files), s.locate(rel))
}

// Stat describes a file or a folder named relative to the feature file.
func (s Scenario) Stat(rel string) (fs.FileInfo, error) {
	return fs.Stat(orDisk(s.files), s.locate(rel))
}

func (s Scenario) locate(rel string) string {
	if path.IsAbs(rel) {
		return rel
	}
	return path.Join(path.Dir(s.Path), rel)
}

// span is a range of lines, both ends included.
type span struct{ first, last int }

func (s span) contains(line int) bool { return s.first <= line && line <= s.last }

func orDisk(files fs.FS) fs.FS {
	if files == nil {
		return source.Disk
	}
	return files
}
