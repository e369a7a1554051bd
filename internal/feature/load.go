package feature

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/seatrial/seatrial/internal/source"
)

// loader gathers scenarios from paths, each once, in the order given.
type loader struct {
	files     fs.FS
	parsed    map[string][]Scenario // by real folder and name; nil for a file with mistakes
	taken     map[string]bool       // by location
	scenarios []Scenario
	errs      []error
}

// add takes a folder, a file, or a file with any number of :LINE.
func (l *loader) add(argument string) {
	switch p, err := findPlace(l.files, argument); {
	case err != nil:
		l.errs = append(l.errs, err)
	case p.isFolder:
		l.addFolder(p.name)
	case p.lines == nil:
		l.take(l.parse(p.name))
	default:
		for _, line := range p.lines {
			l.addLine(p.name, line)
		}
	}
}

func (l *loader) addFolder(folder string) {
	found := false
	err := walk(l.files, folder, func(name string, isFolder bool) {
		switch {
		case isFolder:
		case IsFeatureFile(name):
			found = true
			l.take(l.parse(name))
		case hasMistypedEnding(name):
			l.errs = append(l.errs, &source.Error{Path: name, Message: "this file would never run; end its name in .feature, or move it out of the folder"})
		}
	})
	if err == nil && !found {
		err = &source.Error{Path: folder, Message: "no scenario selected: this folder holds no .feature file"}
	}
	l.errs = append(l.errs, err)
}

func (l *loader) addLine(name string, line int) {
	all := l.parse(name)
	there := slices.DeleteFunc(slices.Clone(all), func(sc Scenario) bool {
		return !slices.ContainsFunc(sc.spans, func(s span) bool { return s.contains(line) })
	})
	if len(there) == 0 && len(all) > 0 {
		away := func(sc Scenario) int { return max(sc.Line-line, line-sc.Line) }
		nearest := slices.MinFunc(all, func(a, b Scenario) int { return cmp.Compare(away(a), away(b)) })
		l.errs = append(l.errs, &source.Error{Path: name, Line: line, Message: "no scenario selected: this line is in none; the nearest is " + nearest.Location()})
	}
	l.take(there)
}

func (l *loader) parse(name string) []Scenario {
	key := path.Join(realPath(l.files, path.Dir(name)), path.Base(name))
	scenarios, done := l.parsed[key]
	if done {
		return scenarios
	}
	raw, err := source.ReadRaw(l.files, name)
	if err == nil {
		scenarios, err = Parse(name, raw)
	}
	for i := range scenarios {
		scenarios[i].files = l.files
	}
	l.parsed[key], l.errs = scenarios, append(l.errs, err)
	return scenarios
}

func (l *loader) take(scenarios []Scenario) {
	for _, sc := range scenarios {
		if !l.taken[sc.Location()] {
			l.taken[sc.Location()] = true
			l.scenarios = append(l.scenarios, sc)
		}
	}
}

func load(files fs.FS, paths []string) ([]Scenario, error) {
	l := &loader{files: files, parsed: map[string][]Scenario{}, taken: map[string]bool{}}
	for _, name := range paths {
		l.add(name)
	}
	return l.scenarios, errors.Join(l.errs...)
}
