package grammar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/spelling"
)

// Call is the quoted part of a <call>. An empty field stands for *.
type Call struct {
	Verb fakecloud.Verb
	Kind fakecloud.Kind
}

// ParseCall reads "verb resource".
func ParseCall(text string) (call Call, err error) {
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
		call.Kind, err = ParseResource(resource)
	}
	return call, err
}

// Matches reports whether a request is such a call. Tokens must be asked for by name.
func (c Call) Matches(call fakecloud.Call) bool {
	return (c.Verb == "" || c.Verb == call.Verb) && (c.Kind == call.Kind || c.Kind == "" && call.Kind != fakecloud.Token)
}

// ParseResource reads a <resource>, singular or plural.
func ParseResource(text string) (fakecloud.Kind, error) {
	for _, kind := range fakecloud.Kinds() {
		if strings.EqualFold(text, string(kind)) || strings.EqualFold(text, string(kind)+"s") {
			return kind, nil
		}
	}
	return "", fmt.Errorf("unknown resource %q: did you mean %q? The resources are %s", text, Nearest(text, fakecloud.Kinds()), list(fakecloud.Kinds()))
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
