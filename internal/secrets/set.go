package secrets

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/stored"
)

// Set holds the secrets of one scenario, and forgets none. It is safe for concurrent use.
type Set struct {
	issued func() []string

	mu       sync.Mutex
	searcher searcher
	// credentials is what issued last returned, and known has all that is in the index.
	credentials []string
	known       map[entry]bool
	shown       shown
	buffer      []byte
}

// entry is a Secret's key and its value in base64, or else a credential with no key.
type entry struct{ key, value string }

// NewSet returns a set that has, at any time, the credentials that issued returns.
func NewSet(issued func() []string) *Set {
	return &Set{issued: issued, searcher: searcher{index: newIndex()}, known: map[entry]bool{}}
}

// IsSecret reports whether an object is a Secret.
func IsSecret(key object.Key) bool { return key.Group == "" && key.Kind == "Secret" }

// AddSecret takes in the values of a Secret.
func (s *Set) AddSecret(secret *unstructured.Unstructured) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, _ := secret.Object["data"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(data)) {
		encoded, _ := data[key].(string)
		isNew := s.learn(entry{key, encoded})
		if !isNew {
			continue
		}
		value, _ := base64.StdEncoding.DecodeString(encoded) // The API server stores nothing else.
		s.searcher.index.addValue(fmt.Sprintf("the value %q of %s", key, object.KeyOf(secret)), key, string(value))
	}
}

// AddShown takes in a change that the scenario itself made to an object that is not a Secret.
func (s *Set) AddShown(change *stored.Change) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shown.add(change)
}

// learn notes an entry, and reports whether it is new.
func (s *Set) learn(e entry) bool {
	if s.known[e] {
		return false
	}
	s.known[e], s.shown.searched = true, 0
	return true
}

// lock takes the lock, with the credentials up to date.
func (s *Set) lock() {
	credentials := s.issued()
	s.mu.Lock()
	if slices.Equal(credentials, s.credentials) {
		return
	}
	s.credentials = credentials
	for _, credential := range credentials {
		isNew := s.learn(entry{value: credential})
		if isNew {
			s.searcher.index.addCredential(credential)
		}
	}
}

func (s *Set) search(text string, skipPublic bool, found func(match)) {
	if len(s.searcher.index.rules) > 0 {
		s.buffer, s.searcher.skipPublic = append(s.buffer[:0], text...), skipPublic
		s.searcher.search(s.buffer, 0, found)
	}
}

func (s *Set) applies(e extent, piece []byte) bool {
	return e == always || e == unlessShown && !s.shown.has(piece, s.searcher.index)
}

// Find names a secret that the text gives away, such as "a credential", or returns "".
// The encoding is "" for one that is in the clear, or only quoted.
func (s *Set) Find(text string) (secret, encoding string) {
	s.lock()
	defer s.mu.Unlock()
	var gravest extent
	s.search(text, true, func(m match) {
		if m.alarm > gravest && s.applies(m.alarm, m.piece) {
			gravest, secret, encoding = m.alarm, *m.origin, m.encoding
		}
	})
	return secret, encoding
}
