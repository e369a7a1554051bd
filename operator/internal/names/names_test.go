package names_test

import (
	"flag"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/operator/internal/names"
)

// TestMain makes the property test repeatable; -rapid.seed still overrides it.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

// Running clusters are found by these names, so the exact results are pinned.
func TestNamesNeverChange(t *testing.T) {
	for _, tc := range []struct{ got, want string }{
		{names.Fit("demo-apiserver", 63), "demo-apiserver"},
		{names.Fit("demo.example", 63), "demo-example-27771bde"},
		{names.Fit("abcdef-hijklmnopq", 16), "abcdef-de1ce9a6"},
		{names.Unique("team", "demo", 32), "demo-c79aaa1b"},
		{names.Shorten("demo.example", 63), "demo.example"},
		{names.Shorten(strings.Repeat("a", 20), 12), "aaa-42492da0"},
	} {
		if tc.got != tc.want {
			t.Errorf("got %q, want %q", tc.got, tc.want)
		}
	}
}

func TestNamesAreValidAndDistinct(t *testing.T) {
	valid := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	name := rapid.StringMatching(`[a-c.\-]{1,80}`)
	rapid.Check(t, func(t *rapid.T) {
		a, b, limit := name.Draw(t, "a"), name.Draw(t, "b"), rapid.IntRange(10, 63).Draw(t, "limit")
		for _, got := range []string{names.Fit(a, limit), names.Unique(b, a, limit)} {
			if len(got) > limit || !valid.MatchString(got) {
				t.Fatalf("%q is not a valid name of at most %d characters", got, limit)
			}
		}
		if a != b && (names.Fit(a, limit) == names.Fit(b, limit) || names.Unique(a, "demo", limit) == names.Unique(b, "demo", limit)) {
			t.Fatalf("%q and %q give the same name", a, b)
		}
	})
}
