package capture

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// notes says where a scenario departs from its dump.
type notes struct{ byHeading map[string]*note }

type note struct {
	subjects sets.Set[string]
	// whole means that the list is never cut short.
	whole bool
	// private means that the subjects are text from the dump that the scenario must not hold.
	private bool
}

func (n *notes) under(heading string) *note {
	if n.byHeading[heading] == nil {
		n.byHeading[heading] = &note{subjects: sets.New[string]()}
	}
	return n.byHeading[heading]
}

// add is for objects, of which there may be too many to name.
func (n *notes) add(heading, subject string) { n.under(heading).subjects.Insert(subject) }

// addWhole is for fields, each of which is named.
func (n *notes) addWhole(heading, subject string) {
	n.add(heading, subject)
	n.under(heading).whole = true
}

// addKey is for a key that was dropped. Anyone may have written it, so the scenario only counts it,
// and the person who runs the command sees it only if it is made of words.
func (n *notes) addKey(heading, key string) {
	n.addWhole(heading, key)
	n.under(heading).private = true
}

// shown is for text that a note quotes, though no filter has seen it.
func shown(shape Shape, text string) string {
	if shape(text) {
		return text
	}
	return "redacted"
}

// mostInNote keeps a dump of a thousand Pods from burying the other notes.
const mostInNote = 12

// forUser returns the notes for the person who has the dump.
func (n *notes) forUser() []string { return n.lines(func(note *note) string { return note.list() }) }

// forScenario returns the notes for whoever reads the scenario.
func (n *notes) forScenario() []string {
	return n.lines(func(note *note) string {
		if note.private {
			return fmt.Sprintf("%d, which capture listed on standard error", note.subjects.Len())
		}
		return note.list()
	})
}

func (n *notes) lines(describe func(*note) string) (lines []string) {
	for _, heading := range slices.Sorted(maps.Keys(n.byHeading)) {
		lines = append(lines, oneLine(heading+": "+describe(n.byHeading[heading])))
	}
	return lines
}

func (n *note) list() string {
	named := sets.List(n.subjects)
	if n.private {
		named = slices.DeleteFunc(named, func(key string) bool { return !madeOfWords(key) })
	}
	if !n.whole {
		named = named[:min(len(named), mostInNote)]
	}
	switch more := n.subjects.Len() - len(named); {
	case more > 0 && n.private:
		named = append(named, fmt.Sprintf("%d whose name may be a secret", more))
	case more > 0:
		named = append(named, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(named, ", ")
}
