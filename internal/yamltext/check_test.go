package yamltext_test

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/seatrial/seatrial/internal/yamltext"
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
		"ordinary aliases":            {text: "a: &a {x: 1}\nb: {<<: *a, y: *a}\n"},
		"bad syntax":                  {text: "a: b: c"},
		"at the limit of depth":       {text: nest(yamltext.MaxDepth, "x")},
		"past it":                     {text: "\n" + nest(yamltext.MaxDepth+1, "x"), want: "200 levels", line: 2},
		"past it by an alias":         {text: "a: &a " + nest(150, "x") + "\nb: " + nest(150, "*a"), want: "200 levels", line: 2},
		"a long text, 3 times":        {text: megabyte + "b: [*a, *a, *a]"},
		"a long text, 5 times":        {text: megabyte + "b: [*a, *a, *a, *a, *a]", want: "4 MiB", line: 2},
		"spread over documents":       {text: strings.Repeat(megabyte+"b: [*a, *a, *a]\n---\n", 2), want: "4 MiB", line: 5},
		"doubling on every line":      {text: laughs, want: "4 MiB", line: 18},
		"typographic quotes":          {text: "a: 1\nb: [“x”]", want: "typographic", line: 2},
		"which are meant":             {text: "a: '“x”'\nb: say “x”\nc: |\n  “x”"},
		"indented by no-break spaces": {text: "a:\n\u00a0\u00a0b: 1", want: "no-break", line: 2},
		"one after a colon":           {text: "a:\n  b:\u00a01", want: "no-break", line: 2},
		"one between words":           {text: "a: 5\u00a0km"},
		"an alias to what it is in":   {text: "a: &a\n- *a", want: "inside its own anchor", line: 2},
	} {
		switch err := yamltext.Check(test.text); {
		case err == nil && test.want == "":
		case err == nil || test.want == "" || err.Line != test.line || !strings.Contains(err.Message, test.want):
			t.Errorf("%s: got %#v, want %q at line %d", name, err, test.want, test.line)
		}
	}
}

func TestExplain(t *testing.T) {
	for text, want := range map[string]string{
		"```yaml\na: 1\n```":        "1: remove the Markdown fence",
		"a: 1\nb:\n\tc: 1":          "3: it is indented with a tab",
		"a:\u00a01\nb: 2":           "1: it has a no-break space",
		"\n// note\n{\"a\": 1}":     "2: a comment starts with #",
		"a: 1\nb: “x: y”":           "2: it has typographic quotes",
		"a: [--url=${URL}]":         "1: between [ ] or { }",
		"a: |\n  x\n  \ty\nb: c: d": "4: mapping values are not allowed",
	} {
		mistake := yamltext.Explain(text, yaml.Unmarshal([]byte(text), &yaml.Node{}))
		if got := fmt.Sprintf("%d: %s", mistake.Line, strings.TrimPrefix(mistake.Message, "bad YAML: ")); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
