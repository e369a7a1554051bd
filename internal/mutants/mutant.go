package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// topic is what a hazard is about. Exploration must find all but the last.
type topic string

const (
	crash     topic = "crash"
	lostReply topic = "lost reply"
	lag       topic = "lag"
	leak      topic = "leak"
	other     topic = "other"
)

// mutant is our operator with one known hazard put back.
type mutant struct {
	name  string
	topic topic
	// likely is the feature file that is run first. The rest follow if it passes.
	likely string
	life   life
	// pair is true if the hazard needs two faults at once.
	pair bool
	// beyondHunt says why a hunt cannot know that it is wrong. Unset means that a hunt must catch it.
	beyondHunt string
	edits      []edit
}

// family is the one whose controllers show the hazard.
func (m mutant) family() string {
	family, _, _ := strings.Cut(m.name, ":")
	return family
}

// life is a plain scenario of features/lives.
type life struct{ file, name string }

// edit replaces a text that stands exactly once in a file of the operator.
type edit struct{ file, old, replacement string }

func all() []mutant {
	return slices.Concat(stackitMutants(), linodeMutants(), clusterStackMutants(), coreClusterMutants(), shootStatusMutants())
}

// overlay writes the changed files into a folder, and returns the file for go build -overlay.
func (m mutant) overlay(folder string) (string, error) {
	replace := map[string]string{}
	for n, e := range m.edits {
		source := filepath.Join("operator", e.file)
		from := source
		if earlier, edited := replace[source]; edited {
			from = earlier
		}
		text, err := os.ReadFile(from)
		if err != nil {
			return "", err
		}
		if count := strings.Count(string(text), e.old); count != 1 {
			return "", fmt.Errorf("%s has this %d times, and the mutant needs it once: %s", source, count, e.old)
		}
		replace[source] = filepath.Join(folder, fmt.Sprintf("%d.go", n))
		if err := os.WriteFile(replace[source], []byte(strings.Replace(string(text), e.old, e.replacement, 1)), 0o600); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}

// packages returns those that the mutant changes.
func (m mutant) packages() (packages []string) {
	for _, e := range m.edits {
		packages = append(packages, "./"+filepath.Join("operator", filepath.Dir(e.file)))
	}
	return packages
}
