package feature

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// Selection says which scenarios to load. A scenario must satisfy every field.
type Selection struct {
	// FS holds the files. Nil means the disk.
	FS fs.FS
	// Paths are folders, files, or FILE:LINE with any line of a scenario or an
	// Examples row. A line of a Feature, Rule or Background selects all that it
	// applies to. None means the current folder, or all of FS.
	Paths []string
	// Tags are expressions such as "@a and not (@b or @c)". None means any tags.
	Tags []string
	// Name is part of a scenario's title, or a regular expression for it, in any
	// letter case. Empty means any name.
	Name string
}

// Load reads the selected scenarios, in the order of their paths and lines.
// Selecting none is an error. With mistakes in some files, it returns both the
// error and the scenarios of the others.
func Load(s Selection) ([]Scenario, error) {
	selected, wantedTags, err := s.filter()
	if err != nil {
		return nil, err
	}
	if len(s.Paths) == 0 {
		s.Paths = []string{"."}
	}
	scenarios, err := load(orDisk(s.FS), s.Paths)
	if err == nil && slices.ContainsFunc(scenarios, selected) {
		err = checkWanted(wantedTags, scenarios)
	}
	total := len(scenarios)
	scenarios = slices.DeleteFunc(scenarios, func(sc Scenario) bool { return !selected(sc) })
	if err == nil && len(scenarios) == 0 {
		err = fmt.Errorf("no scenario selected: none of the %d in %s has %s", total, strings.Join(s.Paths, ", "), s.demands())
	}
	return scenarios, err
}

func (s Selection) filter() (_ func(Scenario) bool, wantedTags []string, _ error) {
	var filters []tagFilter
	for _, expression := range s.Tags {
		filter, wanted, err := parseTags(expression)
		if err != nil {
			return nil, nil, err
		}
		filters = append(filters, filter)
		wantedTags = append(wantedTags, wanted...)
	}
	// A pasted title such as "a (b" is no regular expression, and needs to be none.
	pattern, _ := regexp.Compile("(?i)" + s.Name)
	return func(sc Scenario) bool {
		named := strings.Contains(strings.ToLower(sc.Title()), strings.ToLower(s.Name)) ||
			pattern != nil && (pattern.MatchString(sc.Name) || pattern.MatchString(sc.Title()))
		return named && !slices.ContainsFunc(filters, func(f tagFilter) bool { return !f(sc.Tags) })
	}, wantedTags, nil
}

func (s Selection) demands() string {
	var demands []string
	for _, expression := range s.Tags {
		demands = append(demands, fmt.Sprintf("the tags %q", expression))
	}
	if s.Name != "" {
		demands = append(demands, fmt.Sprintf("a name like %q", s.Name))
	}
	return strings.Join(demands, " and ")
}
