package shape

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/internal/spelling"
)

// mostListed bounds the names or values in one message.
const mostListed = 20

// NoSuchField is the mistake of naming a field that the object at a path does not have.
func (k Kind) NoSuchField(path Path, s *Shape, name string) Mistake {
	advice := "it has no fields there"
	nearest, distance := nearestOf(name, s.names())
	switch deeper := s.find(name); {
	case distance <= 1:
		advice = fmt.Sprintf("did you mean %s?", path.To(nearest))
	case deeper != nil:
		advice = fmt.Sprintf("did you mean %s?", slices.Concat(path, deeper))
	case distance <= len(name)/2:
		advice = fmt.Sprintf("did you mean %s?", path.To(nearest))
	case nearest != "":
		advice = fmt.Sprintf("the nearest is %s, of %s", path.To(nearest), listed(s.names()))
	}
	return Mistake{path.To(name), fmt.Sprintf("unknown field %s in %s: %s", path.To(name), k.Name, advice), min(distance, len(name))}
}

// find returns the shortest path to a field of that name a few levels further in, or nil.
// It serves a document that has left a level out.
func (s *Shape) find(name string) Path {
	const deepest = 3
	type place struct {
		path  Path
		shape *Shape
	}
	for queue := []place{{nil, s}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.shape.Fields[name] != nil {
			return at.path.To(name)
		}
		for _, field := range at.shape.names() {
			if len(at.path) < deepest {
				queue = append(queue, place{at.path.To(field), at.shape.Fields[field]})
			}
		}
	}
	return nil
}

// wrongType shows no string, since the document may be a Secret.
func (k Kind) wrongType(path Path, s *Shape, value any) Mistake {
	actual := typeOf(value)
	message := fmt.Sprintf("%s in %s is %s, not %s", path, k.Name, s.Type, actual)
	switch {
	case s.Type == String && actual == Boolean:
		message += `: put the value in quotes, as in "False"`
	case s.Type == String && Number.allows(actual):
		message += ": put the value in quotes"
	case actual == String && (s.Type == Boolean || Number.allows(s.Type)):
		message += ": write the value with no quotes"
	case s.Type == List && s.Items.Type.allows(actual):
		message += ": put the value between [ and ]"
	}
	return Mistake{Path: path, Message: message}
}

func (k Kind) outsideEnum(path Path, s *Shape, value string) Mistake {
	nearest, _ := nearestOf(value, s.Enum)
	var quoted []string
	for _, allowed := range s.Enum {
		quoted = append(quoted, strconv.Quote(allowed))
	}
	return Mistake{Path: path, Message: fmt.Sprintf("%s in %s is never %q: did you mean %q? It is one of %s", path, k.Name, value, nearest, listed(quoted))}
}

// nearestOf returns the name that is most like a word. With no names, the distance is more than any.
func nearestOf(word string, names []string) (nearest string, distance int) {
	distance = math.MaxInt
	// The work grows with the length of the word, and no name is this long.
	word = word[:min(len(word), 256)]
	for _, name := range names {
		if d := spelling.Distance(word, name); d < distance {
			nearest, distance = name, d
		}
	}
	return nearest, distance
}

func listed(words []string) string {
	if len(words) > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:mostListed], ", "), len(words)-mostListed)
	}
	return strings.Join(words, ", ")
}
