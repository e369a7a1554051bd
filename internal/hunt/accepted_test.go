package hunt

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/runner"
)

func acceptedFrom(t *testing.T, text string) (*Accepted, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), AcceptedFile)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return ReadAccepted(path)
}

func resultWith(t *testing.T, accepted string) *Result {
	t.Helper()
	a, err := acceptedFrom(t, accepted)
	if err != nil {
		t.Fatal(err)
	}
	return newResult(Options{Accepted: a})
}

const oneAccepted = "# Ours.\n\n# Reported upstream.\n- finding: it leaks\n  life: A cluster\n  trial: a crash\n"

func TestTheAcceptedFileIsReadAsItIsSaved(t *testing.T) {
	for _, text := range []string{"\ufeff" + strings.ReplaceAll(oneAccepted, "\n", "\r\n"), "---\n- Finding:  It  leaks \n---\n", "[]\n---\n" + oneAccepted} {
		if a, err := acceptedFrom(t, text); err != nil || !a.has("it leaks") || a.has("it leaks more") {
			t.Errorf("%q: %+v, %v", text, a, err)
		}
	}
	for text, want := range map[string]string{
		"finding: x":                    ":1: this must be a list",
		"- finding: x\n- findng: y":     `:2: unknown field "findng"`,
		"- life: x":                     ":1: this entry names no finding",
		"- finding: x\n  finding: y":    ":1: an entry has the fields",
		"- finding: x\n\tlife: y\n- z:": AcceptedFile + ":",
	} {
		if _, err := acceptedFrom(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOnlyANewFindingAboveTheLineFails(t *testing.T) {
	r := resultWith(t, oneAccepted)
	r.add(cause{class: leak, name: "it leaks"}, runner.Outcome{}, witness{})
	r.add(cause{class: conditions, name: "it says less"}, runner.Outcome{}, witness{})
	if r.Failed() {
		t.Error("it failed with nothing new")
	}
	r.add(cause{class: harm, name: "it harms"}, runner.Outcome{}, witness{"A cluster", "a move"})
	if !r.Failed() || r.findings[0].name != "it harms" {
		t.Error("the new finding does not fail, or is not first")
	}
	if err := r.Accept(); err != nil || r.Failed() {
		t.Fatal("it still fails after it was accepted:", err)
	}
	written, _ := os.ReadFile(r.accepted.Path)
	if want := oneAccepted + "- finding: it harms\n  life: A cluster\n  trial: a move\n"; string(written) != want {
		t.Errorf("got:\n%s", written)
	}
}

func TestTheFindingsOfEarlierHuntsGoFirstAndAreAcceptedUnlessFixed(t *testing.T) {
	r, folder := resultWith(t, ""), t.TempDir()
	missed, fixed := witness{`A "big" cluster`, `a crash after "create server"`}, witness{Life: "A cluster"}
	for name, text := range map[string]string{
		"missed.feature": "\ufeff# Mine.\r\nFeature: it leaks\r\n" + strings.ReplaceAll(missed.comment(), "\n", "\r\n"),
		"fixed.feature":  "Feature: it panics\n" + fixed.comment(),
		"own.feature":    "Feature: it is no finding\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	r.accepted.ReadEarlier(folder)
	if !r.accepted.hasWitness(missed) || !r.accepted.hasLife(missed.Life) || r.accepted.has("it leaks") {
		t.Error("an earlier finding must go first, and fail until it is accepted")
	}
	r.notePass(fixed)
	if err := r.Accept(); err != nil {
		t.Fatal(err)
	}
	again, err := ReadAccepted(r.accepted.Path)
	if err != nil || len(again.entries) != 1 || !again.has("it leaks") || !again.hasWitness(missed) {
		t.Errorf("the file has %+v, %v", again, err)
	}
}

func TestAFindingIsFixedOnlyOnEvidence(t *testing.T) {
	shown := witness{"A cluster", "a crash"}
	for name, test := range map[string]struct {
		happens func(*Result, *life)
		fixed   bool
	}{
		"the budget ended first":      {func(*Result, *life) {}, false},
		"its trial passed":            {func(r *Result, _ *life) { r.notePass(shown) }, true},
		"its life has no such trial":  {func(_ *Result, l *life) { l.waiting = nil }, true},
		"another shard has the trial": {func(_ *Result, l *life) { l.waiting, l.unjudged = nil, 1 }, false},
		"its trial failed otherwise": {func(r *Result, l *life) {
			l.waiting = nil
			r.add(cause{name: "it panics"}, runner.Outcome{}, shown)
		}, false},
		"another trial shows it": {func(r *Result, _ *life) {
			r.notePass(shown)
			r.add(cause{name: "it leaks"}, runner.Outcome{}, witness{"A cluster", "a move"})
		}, false},
	} {
		r, l := resultWith(t, oneAccepted), &life{name: shown.Life, explored: true, waiting: make([]explore.Pending, 1)}
		r.lives = []*life{l}
		r.notePass(witness{Life: l.name})
		test.happens(r, l)
		if err := r.Accept(); err != nil {
			t.Fatal(err)
		}
		again, err := ReadAccepted(r.accepted.Path)
		if err != nil || r.isFixed(r.accepted.entries[0]) != test.fixed || again.has("it leaks") == test.fixed {
			t.Errorf("%s: fixed should be %t, and the file has %+v, %v", name, test.fixed, again, err)
		}
	}
}
