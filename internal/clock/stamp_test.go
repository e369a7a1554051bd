package clock_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/internal/clock"
)

func TestOnlyTimesSinceTheStartAreReplaced(t *testing.T) {
	since := time.Now().Add(-time.Hour)
	recent := since.Add(time.Minute)
	walls := []string{recent.UTC().Format(time.RFC3339), recent.In(time.FixedZone("", -7200)).Format(time.RFC3339Nano)}
	others := []string{
		clock.Start().Format(time.RFC3339), since.Add(-time.Minute).Format(time.RFC3339), since.Add(48 * time.Hour).Format(time.RFC3339),
		recent.Format(time.DateOnly), "9999-99-99T99:99:99Z", "abcd-ef-gh", "-", "7", `"`, "é", "\n",
	}
	rapid.Check(t, func(t *rapid.T) {
		var text, want strings.Builder
		for range rapid.IntRange(0, 8).Draw(t, "parts") {
			if rapid.Bool().Draw(t, "wall") {
				text.WriteString(rapid.SampledFrom(walls).Draw(t, "time"))
				want.WriteString("[wall]")
			} else {
				other := rapid.SampledFrom(others).Draw(t, "other")
				text.WriteString(other)
				want.WriteString(other)
			}
		}
		if got := string(clock.ReplaceWallTimes([]byte(text.String()), since, "[wall]")); got != want.String() {
			t.Fatalf("%q became %q, want %q", &text, got, &want)
		}
	})
}
