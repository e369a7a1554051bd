package grammar

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/spelling"
)

// Call is the quoted part of a <call>. An empty field stands for *.
type Call struct {
	Verb fakecloud.Verb
	Kind fakecloud.Kind
}

// ParseCall reads "verb resource", where the resource is one of the given kinds.
func ParseCall(text string, kinds []fakecloud.Kind) (call Call, err error) {
	verb, resource, _ := strings.Cut(strings.Join(strings.Fields(text), " "), " ")
	if verb != "*" {
		call.Verb = fakecloud.Verb(strings.ToLower(verb))
		if !slices.Contains(fakecloud.Verbs(), call.Verb) {
			return call, fmt.Errorf("unknown call %q: it must begin with * or one of %s", text, list(fakecloud.Verbs()))
		}
		if resource == "" {
			return call, fmt.Errorf(`the call %q names no resource: write "%s *" for any`, text, verb)
		}
	}
	if resource != "*" && resource != "" {
		call.Kind, err = ParseResource(resource, kinds)
	}
	return call, err
}

// Matches reports whether a request is such a call. A * does not stand for a kind of credential.
func (c Call) Matches(call fakecloud.Call) bool {
	verbFits := c.Verb == "" || c.Verb == call.Verb
	kindFits := c.Kind == call.Kind || c.Kind == "" && !call.Traits().Credential
	return verbFits && kindFits
}

// String gives the call as a step writes it.
func (c Call) String() string {
	return strconv.Quote(cmp.Or(string(c.Verb), "*") + " " + cmp.Or(string(c.Kind), "*"))
}

// ParseResource reads a <resource>, singular or plural, as one of the given kinds.
func ParseResource(text string, kinds []fakecloud.Kind) (fakecloud.Kind, error) {
	for _, kind := range kinds {
		if slices.ContainsFunc(forms(kind), func(form string) bool { return strings.EqualFold(text, form) }) {
			return kind, nil
		}
	}
	return "", fmt.Errorf("unknown resource %q: did you mean %q? The resources are %s", text, Nearest(text, kinds), list(kinds))
}

// forms returns the singular of a kind, and the ways to write its plural.
func forms(kind fakecloud.Kind) []string {
	word := string(kind)
	return []string{word, word + "s", word + "es", strings.TrimSuffix(word, "y") + "ies"}
}

// Nearest returns the candidate that is most like text.
func Nearest[T ~string](text string, candidates []T) T {
	return slices.MinFunc(candidates, func(a, b T) int {
		return spelling.Distance(text, string(a)) - spelling.Distance(text, string(b))
	})
}

func list[T ~string](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return strings.Join(words, ", ")
}
