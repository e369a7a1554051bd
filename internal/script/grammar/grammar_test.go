package grammar_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script/grammar"
)

func TestDurations(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"45 seconds": 45 * time.Second, "1 minute": time.Minute, "1 Minutes": time.Minute, "an hour": time.Hour,
		"3 days": 72 * time.Hour, "1.5 hours": 90 * time.Minute, "90s": 90 * time.Second, "1M30S": 90 * time.Second,
	} {
		if got, err := grammar.ParseDuration(text); err != nil || got != want {
			t.Errorf("%s: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "5", "5 mins", "-1s", "-1 hours", "NaN seconds", "366 days", "1e30 days", "99999999999h"} {
		if got, err := grammar.ParseDuration(text); err == nil {
			t.Errorf("%q: got %v, want a refusal", text, got)
		}
	}
}

func TestBothFormsOfADurationAgree(t *testing.T) {
	passes := grammar.Compile(`<duration> pass[es]`)
	rapid.Check(t, func(t *rapid.T) {
		seconds := rapid.IntRange(0, 365*24*3600).Draw(t, "seconds")
		want := time.Duration(seconds) * time.Second
		for _, text := range []string{fmt.Sprintf("%d seconds", seconds), want.String()} {
			match := passes.Match(text + " pass")
			if match == nil {
				t.Fatalf("%s does not match", text)
			}
			if got, err := grammar.ParseDuration(match.Value("duration")); err != nil || got != want {
				t.Fatalf("%s: got %v, %v", text, got, err)
			}
		}
	})
}

func TestCounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, actual := rapid.IntRange(1, 5).Draw(t, "n"), rapid.IntRange(0, 6).Draw(t, "actual")
		for text, want := range map[string]bool{
			"no": actual == 0, "a": actual == 1, fmt.Sprint(n): actual == n,
			fmt.Sprint("at least ", n): actual >= n, fmt.Sprint("At Most ", n): actual <= n,
		} {
			count, err := grammar.ParseCount(text)
			if err != nil {
				t.Fatal(err)
			}
			if got, _ := count.Match(actual); got != want {
				t.Fatalf("%q of %d: got %v", text, actual, got)
			}
		}
	})
}

func TestCalls(t *testing.T) {
	for _, test := range []struct {
		text string
		verb fakecloud.Verb
		kind fakecloud.Kind
		want bool
	}{
		{"create server", fakecloud.Create, fakecloud.Server, true},
		{" Create  public ips", fakecloud.Create, fakecloud.PublicIP, true},
		{"create server", fakecloud.Delete, fakecloud.Server, false},
		{"create load balancer", fakecloud.Create, fakecloud.LoadBalancerTarget, false},
		{"* server", fakecloud.Get, fakecloud.Server, true},
		{"create *", fakecloud.Create, fakecloud.Network, true},
		{"*", fakecloud.List, fakecloud.Network, true},
		{"*", fakecloud.Create, fakecloud.Token, false},
		{"create *", fakecloud.Create, fakecloud.Token, false},
		{"create token", fakecloud.Create, fakecloud.Token, true},
	} {
		call, err := grammar.ParseCall(test.text, fakecloud.Kinds())
		if got := call.Matches(fakecloud.Call{Verb: test.verb, Kind: test.kind}); err != nil || got != test.want {
			t.Errorf("%q against %s %s: got %v, %v", test.text, test.verb, test.kind, got, err)
		}
	}
}

func TestQuotedTextComesThroughUntouched(t *testing.T) {
	says := grammar.Compile(`it says "TEXT"[ once]`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[a-zA-Zé :=,"<>|()\t]*`).Draw(t, "text")
		match := says.Match(grammar.Normalise(`  IT  says "` + strings.ReplaceAll(text, `"`, `\"`) + `"  Once`))
		if match == nil || match.Value("TEXT") != text || !match.Chose("once") {
			t.Fatalf("got %+v", match)
		}
	})
}
