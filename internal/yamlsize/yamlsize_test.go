package yamlsize_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/yamlsize"
)

func TestCheck(t *testing.T) {
	nest := func(levels int, inner string) string {
		return strings.Repeat("[", levels) + inner + strings.Repeat("]", levels)
	}
	megabyte := "a: &a " + strings.Repeat("x", 1<<20) + "\n"
	laughs := "l0: &l0 ha\n"
	for n := range 30 {
		laughs += fmt.Sprintf("l%d: &l%d [*l%d, *l%[3]d]\n", n+1, n+1, n)
	}
	for name, test := range map[string]struct {
		text, want string
		line       int
	}{
		"ordinary aliases":          {text: "a: &a {x: 1}\nb: {<<: *a, y: *a}\n"},
		"bad syntax":                {text: "a: b: c"},
		"at the limit of depth":     {text: nest(yamlsize.MaxDepth, "x")},
		"past it":                   {text: "\n" + nest(yamlsize.MaxDepth+1, "x"), want: "200 levels", line: 2},
		"past it by an alias":       {text: "a: &a " + nest(150, "x") + "\nb: " + nest(150, "*a"), want: "200 levels", line: 2},
		"a long text, 3 times":      {text: megabyte + "b: [*a, *a, *a]"},
		"a long text, 5 times":      {text: megabyte + "b: [*a, *a, *a, *a, *a]", want: "4 MiB", line: 2},
		"spread over documents":     {text: strings.Repeat(megabyte+"b: [*a, *a, *a]\n---\n", 2), want: "4 MiB", line: 5},
		"doubling on every line":    {text: laughs, want: "4 MiB", line: 18},
		"an alias to what it is in": {text: "a: &a\n- *a", want: "inside its own anchor", line: 2},
	} {
		switch err := yamlsize.Check(test.text); {
		case err == nil && test.want == "":
		case err == nil || test.want == "" || err.Line != test.line || !strings.Contains(err.Message, test.want):
			t.Errorf("%s: got %#v, want %q at line %d", name, err, test.want, test.line)
		}
	}
}
