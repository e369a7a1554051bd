package feature_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/internal/feature"
)

const sample = `@all
Feature: Pause
  When paused, the cloud is left alone
  and nothing moves.

  Background:
    Given a cluster "é"

  @one @two
  Scenario: Patch
    The operator waits.
    When I patch it with:
      """yaml
      data:
        when: \"\"\"

      given: x
      """
    Then calls are:
      | a \| b | c |

  Rule: Later
    Background:
      And a rule

    Scenario Outline: Wait <n>
      Then <n> and <what> pass:
        """
        <b><what></b> <br> a<b && c>d <a@example.com>
        """

      @rows
      Examples:
        | n      | what |
        | <what> | x    |
        | 2      | y    |
`

// digest holds all that decides how scenarios run.
func digest(g gomega.Gomega, text string) string {
	scenarios, err := feature.Parse("f.feature", []byte(text))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	var b strings.Builder
	for _, sc := range scenarios {
		fmt.Fprintln(&b, sc.Location(), sc.Feature, sc.Keyword, sc.Title(), sc.Tags)
		for _, s := range sc.Steps {
			fmt.Fprintf(&b, "  %d %s %s", s.Line, s.Keyword, s.Text)
			if s.DocString != nil {
				fmt.Fprintf(&b, " %d %q", s.DocString.Line, s.DocString.Content)
			}
			if s.Table != nil {
				fmt.Fprintf(&b, " %q", s.Table)
			}
			b.WriteString("\n")
		}
	}
	return b.String()
}

func TestParse(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(digest(g, sample)).To(gomega.Equal(`f.feature:10 Pause Scenario Patch [@all @one @two]
  7 Given a cluster "é"
  12 When I patch it with: 14 "data:\n  when: \"\"\"\n\ngiven: x"
  19 Then calls are: [["a | b" "c"]]
f.feature:35 Pause Scenario Outline Wait <what> (x) [@all @rows]
  7 Given a cluster "é"
  24 And a rule
  27 Then <what> and x pass: 29 "<b>x</b> <br> a<b && c>d <a@example.com>"
f.feature:36 Pause Scenario Outline Wait 2 (y) [@all @rows]
  7 Given a cluster "é"
  24 And a rule
  27 Then 2 and y pass: 29 "<b>y</b> <br> a<b && c>d <a@example.com>"
`))
}

func TestAFileReadsTheSameHoweverItWasSavedOrTyped(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(sample, "\n", "\r\n"))
		return text
	}
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	for name, text := range map[string]string{
		"BOM":                "\ufeff" + sample,
		"CRLF":               replaced("\n", "\r\n"),
		"CR":                 replaced("\n", "\r"),
		"UTF-16LE":           utf16(unicode.LittleEndian),
		"UTF-16BE":           utf16(unicode.BigEndian),
		"no last newline":    strings.TrimSpace(sample),
		"tabs":               replaced("\n      ", "\n\t\t\t", "\n    ", "\n\t\t", "\n  ", "\n\t"),
		"no-break spaces":    replaced("  ", " \u00a0", "Given a ", "Given\u00a0a\u00a0", ": Patch", ":\u00a0Patch"),
		"lower case":         replaced("Given a", "given a", "Then", "then", "Scenario", "scenario", "Examples", "examples", "Feature", "feature"),
		"upper case":         replaced("When I", "WHEN I", "Background", "BACKGROUND", "Rule", "RULE"),
		"spaces in keywords": replaced("Scenario Outline:", "Scenario  Outline :", "Given ", "Given\t"),
	} {
		t.Run(name, func(t *testing.T) {
			g := gomega.NewWithT(t)
			// Directly under description, a keyword in another case is ambiguous.
			text = strings.Replace(text, "The operator waits.\n    WHEN", "\n    WHEN", 1)
			g.Expect(digest(g, text)).To(gomega.Equal(digest(g, sample)))
		})
	}
}

func TestOtherLanguages(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(digest(g, "# language: de\nFunktionalität: F\n szenario: S\n  angenommen x\n  Dann y")).To(
		gomega.Equal("f.feature:3 F Szenario S []\n  4 Angenommen x\n  5 Dann y\n"))
}

func TestALongLineIsRead(t *testing.T) {
	g, long := gomega.NewWithT(t), strings.Repeat("x", 1<<20)
	g.Expect(digest(g, "Feature: F\nScenario: S\nGiven "+long+"\nThen y")).To(gomega.HaveSuffix("x\n  4 Then y\n"))
}

func TestMistakes(t *testing.T) {
	const f, s, o = "Feature: F\n", "Feature: F\nScenario: S\n", "Feature: F\nScenario Outline: O\n"
	for _, c := range []struct{ text, want string }{
		{"", "1: the file has no scenario"},
		{"# off\n" + f, "2: the file has no scenario"},
		{"Scenario: S\nGiven x", `1: expected "Feature:"`},
		{"# language: xx\n" + s, "1: Language not supported: xx"},
		{s, "2: this scenario has no steps"},
		{f + "Background:\nGiven x\nScenario: S", "4: this scenario has no steps"},
		{s + "Wen x\nThen y", `3: unknown keyword "Wen": write "When"`},
		{s + "Given: x\nThen y", `3: unknown keyword "Given:": write "Given"`},
		{s + "Given x\nThenn y", `4: unknown keyword "Thenn"; did you mean "Then"?`},
		{s + "Given x\nkind: Secret", `4: "kind: Secret" is not a step`},
		{s + "It waits\nand waits\nThen y", `4: "and" may start a step or continue the description`},
		{s + "I apply:\n\"\"\"\nx\n\"\"\"\nThen y", "4: this belongs to no step"},
		{f + "Scenaro: S\nThen x\nScenario: T\nThen y", `2: unknown keyword in "Scenaro: S": write "Scenario:"`},
		{s + "Given x\nScenaro: T\nThen y", `4: unknown keyword in "Scenaro: T"; did you mean "Scenario:"?`},
		{f + "Scenario S\nGiven x\nScenario: T\nThen y", "3: this step is in no scenario"},
		{f + "Test: S\nWhen x\nThen y\nScenario: T\nThen y", "4: this step is in no scenario"},
		{s + "Given x\nBackground:\nGiven y", `4: "Background:" cannot come here`},
		{s + "Given x\n" + f, `4: "Feature:" cannot come here`},
		{s + "Given x\n@tag\nThen y", "5: the tags on line 4 must be followed by"},
		{s + "Given x\n@tag\n", "4: nothing follows here"},
		{f + "@a b\nScenario: S\nGiven x", "2: a tag cannot contain a space"},
		{s + "Given x\n\"\"\"\nkind: A\nThen y", "4: this doc string is never closed"},
		{s + "Given x\n\"\"\"kind: A\n\"\"\"", "4: text after the opening"},
		{s + "Given x\n\"\"\"\n\"\"\" Then y", "5: text after the closing"},
		{s + "Given x\n| a | b", `4: "b" is outside the table`},
		{s + "Given x\n| a |\n| b | c |", "5: this row has 2 cells and the first has 1"},
		{o + "Given <a>", "2: this outline has no rows"},
		{o + "Given <a>\nExamples:\n| a |", "4: these Examples have no rows"},
		{o + "Given <a>\nExamples:\n| a |\n| 1 |\nExamples:", "7: these Examples have no rows"},
		{o + "Given <a>\nExamples:\nThen y\n| a |\n| 1 |", "5: this step is in no scenario"},
		{o + "Given <a>\nExamples:\n| a |\n| 1 |\nThen y", "7: a step cannot follow Examples"},
		{o + "Given <a> <B>\nExamples:\n| a | b |\n| 1 | 2 |", "3: <B> is none of the columns on line 5 (a, b)"},
		{o + "Given <a>\n\"\"\"\n<p></p>\n<q>\n\"\"\"\nExamples:\n| a |\n| 1 |", "6: <q> is none of the columns"},
		{o + "Given {a}\nExamples:\n| a |\n| 1 |", "5: no step uses these columns"},
		{o + "Given <a>\nExamples:\n| a | b |\n| 1 | 2 |", `5: nothing uses the column "b"`},
		{"Feature: F\nRule: R\nBackground:\nGiven x\nRule: Q\nScenario: S\nGiven y", "2: this rule has no scenario"},
		{o + "Given <a>\nExamples:\n| a | a |\n| 1 | 2 |", `5: two columns are named "a"`},
		{f + "Examples:\n" + "Scenario: S\nGiven x", `2: "Examples:" cannot come here`},
		{f + "\x1b[1mScenario: S", "2: this line holds a terminal's colour codes"},
		{s + "Given caf\xe9", "3: this is not UTF-8 text"},
		{"F\x00e\x00", "1: this is not UTF-8 text"},
		{"Feature: f\nScenario Outline: o\n* <a>\nExamples:\n" + strings.Repeat("|a|\n", 10_002), "10006: these Examples are over the limit of 10000 rows"},
		{s + strings.Repeat("#", 4<<20), " the file is over the limit of 4 MiB"},
		{o + "Given " + strings.Repeat("<a>", 1000) + "\nExamples:\n|a|\n|" + strings.Repeat("x", 1<<20) + "|", "2: with backgrounds and Examples rows filled in"},
	} {
		scenarios, err := feature.Parse("f.feature", []byte(c.text))
		if want := "f.feature:" + c.want; err == nil || !strings.HasPrefix(err.Error(), want) || strings.Count(err.Error(), "\n") > 1 || scenarios != nil {
			t.Errorf("%.200q\n got: %v\nwant: %s", c.text, err, want)
		}
	}
}

// Whatever lines a file holds, each step in it runs or the file is refused.
func TestNoStepIsLost(t *testing.T) {
	lines := rapid.SampledFrom([]string{
		"Scenario: s", "Scenario: s", "scenario: s", "Scenaro: s", "Scenario Outline: s", "Rule: r", "Feature: f", "Examples:\n|a|\n|1|", "Examples:",
		"Given <a> #", "Given <a> #", "Given <a> #", "|a|", "\"\"\"\nx\n\"\"\"", "@tag", "# comment", "prose", "",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := "Feature: f\nScenario: s\nGiven first\n" + strings.Join(rapid.SliceOfN(lines, 0, 8).Draw(t, "lines"), "\n")
		scenarios, err := feature.Parse("f.feature", []byte(text))
		if err != nil {
			return
		}
		run := map[int]bool{}
		for _, sc := range scenarios {
			for _, step := range sc.Steps {
				run[step.Line] = true
			}
		}
		for i, line := range strings.Split(text, "\n") {
			if strings.HasPrefix(line, "Given") && !run[i+1] {
				t.Fatalf("line %d is lost in:\n%s", i+1, text)
			}
		}
	})
}
