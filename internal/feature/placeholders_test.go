package feature_test

import (
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/feature"
)

func TestAPlaceholderThatNothingFillsIn(t *testing.T) {
	const s, outline = "Feature: F\nScenario: S\n", "Scenario Outline: O\nGiven <size>\nExamples:\n|size|\n|1|\n"
	doc := func(text string) string { return s + "Given x:\n```\n" + text + "\n```\n" }
	for text, want := range map[string]string{
		s + `Then Cluster "<name>" does not exist`:                    "3: <name> is a placeholder",
		s + `Then Cluster "demo<n>" does not exist`:                   "3: <n>",
		s + "Then x:\n| a |\n| <the call> |":                          "5: <the call>",
		doc("spec:\n  region: <region>"):                              "6: <region>",
		doc("data:\n  a: |\n    ls\n  b: <b-value>"):                  "8: <b-value>",
		doc("- a: |\n    ls\n  b: <b-value>"):                         "7: <b-value>",
		doc("a: |\n  truncate -s <size> f") + outline:                 "6: <size>",
		"Feature: F\nBackground:\nGiven <size>\n" + outline + outline: "3: <size> is a placeholder that nothing fills in; Examples do not reach a Background",

		s + `Then x satisfies "self.a<self.b && self.c>1 || a < b && c > d"`: "",
		s + `Then x satisfies "self.a.matches('(?P<id>.+)(?<rest>.*)')"`:     "",
		s + `Given it says "<html><h1>Bad gateway</h1><br>"`:                 "",
		s + `Given it says "got <nil> from <a@example.com>"`:                 "",
		doc("# Put <your key> here.\na: b"):                                  "",
		doc("a: |-\n  echo usage: run <file>\n\n  sort <in>out\nb: c"):       "",
		doc("runcmd:\n- |\n  echo <file>"):                                   "",
		doc(`a: "#!/bin/sh\necho <file>"`):                                   "",
		doc("page: <title>\n  text</title>"):                                 "",
		"@Literal-Brackets\n" + s + `Then it says "<name>"`:                  "",
	} {
		_, err := feature.Parse("f.feature", []byte(text))
		if want == "" && err != nil || want != "" && (err == nil || !strings.HasPrefix(err.Error(), "f.feature:"+want) || strings.Contains(err.Error(), "\n")) {
			t.Errorf("%s\n got: %v\nwant: %s", text, err, want)
		}
	}
}
