package capture

import (
	"strconv"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/cluster-api/util/labels/format"

	"github.com/seatrial/seatrial/harness/object"
)

// standIns replaces texts so that equal ones stay equal and different ones stay different, as selectors and tags need.
// They are numbered and not hashed, since a hash would let a reader check a guess.
type standIns struct {
	// names holds those that the scenario shows anyway.
	names  sets.Set[string]
	byText map[string]string
	notes  *notes
}

func newStandIns(d *dump) *standIns {
	s := &standIns{names: sets.New(""), byText: map[string]string{}, notes: d.notes}
	for key, o := range d.objects {
		names := []string{key.Name, key.Namespace, object.ClusterName(o)}
		_, above := owners(o)
		for _, owner := range above {
			names = append(names, owner.Name)
		}
		for _, name := range names {
			if isName(name) {
				// Cluster API puts the hash of a long name in a label.
				s.names.Insert(name, format.MustFormatValue(name))
			}
		}
	}
	return s
}

// unless returns a text that has the shape or is a name in the dump, and for any other a stand-in.
func (s *standIns) unless(shape Shape, text, where string) string {
	if s.names.Has(text) || shape(text) {
		return text
	}
	s.notes.addWhole("Replaced by redacted1, redacted2 and so on, as they may hold secrets", where)
	if s.byText[text] == "" {
		// The API server takes this as a name, a label, a tag and a reason.
		s.byText[text] = "redacted" + strconv.Itoa(len(s.byText)+1)
	}
	return s.byText[text]
}
