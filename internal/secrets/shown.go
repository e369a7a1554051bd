package secrets

import "github.com/seatrial/seatrial/internal/stored"

// shown knows which pieces the scenario has itself written in the clear, into objects other than Secrets.
// It reads those only when asked, which in most scenarios is never.
type shown struct {
	changes []*stored.Change
	// searched counts the changes that have been searched for all that is in the index.
	searched int
	pieces   map[string]bool
}

func (s *shown) add(change *stored.Change) { s.changes = append(s.changes, change) }

func (s *shown) has(piece []byte, x *index) bool {
	if s.pieces == nil {
		s.pieces = map[string]bool{}
	}
	for ; !s.pieces[string(piece)] && s.searched < len(s.changes); s.searched++ {
		for text := range written(s.changes[s.searched]) {
			normal := normalize(text)
			x.find([]byte(normal), func(at span, _ rule) { s.pieces[normal[at.start:at.end]] = true })
		}
	}
	return s.pieces[string(piece)]
}

// written returns the strings that a change brought into its object. Those that were there before may be the operator's.
func written(change *stored.Change) map[string]bool {
	texts := map[string]bool{}
	eachString(change.New.Object, func(text string) { texts[text] = true })
	if change.Old != nil {
		eachString(change.Old.Object, func(text string) { delete(texts, text) })
	}
	return texts
}

func eachString(tree any, visit func(string)) {
	switch node := tree.(type) {
	case string:
		visit(node)
	case []any:
		for _, item := range node {
			eachString(item, visit)
		}
	case map[string]any:
		for _, field := range node {
			eachString(field, visit)
		}
	}
}
