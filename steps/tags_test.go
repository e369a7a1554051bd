package steps_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/feature"
)

func TestATagThatWouldBeIgnoredIsRefused(t *testing.T) {
	for tags, want := range map[string]string{
		"@seed7": "write @seed-7", "@seed_7": "write @seed-7", "@Seed=7": "write @seed-7", "@sead-7": "write @seed-7",
		"@seed--7": "write @seed-7", "@seed-7x": "write @seed-7", "@seed-": "write @seed-N", "@seed-99999999999999999999": "below 2^64",
		"@knownfailure": "write @known-failure,", "@known_failure": "write @known-failure,", "@known-failures": "write @known-failure,",
		"@known-fail": "write @known-failure,", "@knwon-failure-leak": "write @known-failure-leak", "@known-failure-leek": "names no invariant",
		"@allow_leak": "write @allow-leak", "@alow-leak": "write @allow-leak", "@allowed-leak": "write @allow-leak",
		"@AllowHotLoop": "write @allow-hot-loop", "@literal-bracket": "write @literal-brackets",
		"@known-failure @known-failure-leak":        "contradicts @known-failure",
		"@known-failure-leak\n@known-failure-panic": "contradicts @known-failure-leak",
		"@known-failure-leak @allow-leak":           "turns off the invariant",
		"@allow-leak\n@known-failure-leak":          "turns off the invariant",
		"@seed-1 @seed-2":                           "contradicts @seed-1",

		"@seed-1\n@SEED-2": "", "@seed-1 @seed-1": "", "@known-failure @known-failure @allow-leak": "", "@literal-brackets": "",
		"@seed @seed-cluster @speed-2 @slow-leak @leak @known-issue @allowlist @week-7": "",
	} {
		scenarios, err := feature.Parse("t.feature", []byte("Feature: f\n"+tags+"\nScenario: s\n* the operator stops"))
		if err != nil {
			t.Fatal(err)
		}
		err = errors.Join(toyEngine.Check(scenarios[0])...)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", tags, err, want)
		}
	}
}
