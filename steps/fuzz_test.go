package steps_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/source"
)

// FuzzSteps holds that no text makes a panic, that each mistake has its place,
// and that exploration can take whatever passes the check.
func FuzzSteps(f *testing.F) {
	for _, example := range examples() {
		f.Add("* " + example)
	}
	f.Add("@seed-2 @allow-leak\nScenario Outline: <n>\n* within <n> minutes the cloud has <n> servers\nExamples:\n| n |\n| 1 |")
	f.Add("* I remember \"self.a\" of Cluster \"c\" as \"n\"\n* ${n} minutes pass\n* I apply:\n\"\"\"\na: &a [${n}]\nb: *a\n\"\"\"")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, `"/`) || strings.Contains(text, "..") {
			t.Skip("it could name any file of this machine")
		}
		header := "Feature: f\n"
		if !strings.Contains(text, "Scenario") {
			header += "Scenario: s\n"
		}
		scenarios, err := feature.Parse("test.feature", []byte(header+text))
		expectPlace(t, err)
		for _, scenario := range scenarios {
			mistakes := toyEngine.Check(scenario)
			for _, mistake := range mistakes {
				expectPlace(t, mistake)
			}
			if len(mistakes) == 0 {
				toyEngine.Relax(scenario)
			}
		}
	})
}

func expectPlace(t *testing.T, err error) {
	t.Helper()
	if mistake, ok := errors.AsType[*source.Error](err); err != nil && (!ok || mistake.Line < 1 || mistake.Message == "") {
		t.Errorf("this mistake has no line or no message: %v", err)
	}
}
