package report

import (
	"errors"
	"regexp"
	"testing"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/source"
)

func TestScreen(t *testing.T) {
	for _, test := range []struct {
		screen     screen
		text, want string
	}{
		{screen{}, "FAIL a\n  ::error::b\n", `^FAIL a\n  ::error::b\n$`},
		{screen{colour: true}, "FAIL a\n  FAIL \x1b[2J\n", "^\x1b\\[1;31mFAIL\x1b\\[0m a\n  FAIL \ufffd\\[2J\n$"},
		{screen{colour: true}, "3 passed, 0 failed in 1s\n", "^\x1b\\[32m3 passed, 0 failed\x1b\\[0m in"},
		{screen{colour: true}, "3 passed, 10 failed in 1s\n", "^\x1b\\[1;31m3 passed, 10 failed\x1b\\[0m in"},
		{screen{actions: true}, "FAIL a\n", `^FAIL a\n$`},
		{screen{actions: true}, "  ::add-mask::b\n", `^::stop-commands::\w{20,}\n  ::add-mask::b\n::\w{20,}::\n$`},
	} {
		if got := test.screen.show(test.text); !regexp.MustCompile(test.want).MatchString(got) {
			t.Errorf("%+v shows %q as %q", test.screen, test.text, got)
		}
	}
}

func TestAnnotations(t *testing.T) {
	failed := runner.Outcome{
		Scenario: feature.Scenario{Path: "a,b.feature", Line: 2, Name: "100%: sure", Steps: []feature.Step{{Line: 3}}},
		Result:   runner.Result{Failure: &runner.Failure{Message: "one\n::two: 5%"}},
	}
	if got := (screen{}).annotate(failed); got != "" {
		t.Errorf("got %q outside GitHub Actions", got)
	}
	actions := screen{actions: true}
	if got, want := actions.annotate(failed), "::error file=a%2Cb.feature,line=3,title=100%25%3A sure::one%0A::two: 5%25\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	mistakes := &runner.InputError{Err: errors.Join(&source.Error{Path: "a", Line: 4, Message: "x"}, errors.New("y"), &source.Error{Path: "b", Message: "z"})}
	if got, want := actions.annotateMistakes(mistakes), "::error file=a,line=4,title=Bad input::x\n::error file=b,line=1,title=Bad input::z\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
