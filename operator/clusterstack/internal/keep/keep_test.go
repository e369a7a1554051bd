package keep_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/operator/clusterstack/internal/keep"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

type versions = []version.Version

var (
	v1, v2, v10  = version.Version{Major: 1}, version.Version{Major: 2}, version.Version{Major: 10}
	alpha, beta  = version.Version{Major: 2, Channel: "alpha", Patch: "9"}, version.Version{Major: 11, Channel: "beta", Patch: "1"}
	oldestFirst  = versions{v1, alpha, v2, v10, beta}
	stable       = version.Version.IsStable
	subscription = rapid.SampledFrom([]func(version.Version) bool{nil, stable, func(v version.Version) bool { return !stable(v) }})
)

func TestExamples(t *testing.T) {
	for name, tc := range map[string]struct {
		keep.Facts
		wanted, unneeded string
	}{
		"releases in between are not fetched": {
			keep.Facts{Follows: stable, Listed: true, Published: oldestFirst}, "[v10]", "[]"},
		"the old one waits for its successor": {
			keep.Facts{Follows: stable, Listed: true, Published: versions{v2}, Existing: versions{v1, v2}, Ready: versions{v1}}, "[v2]", "[]"},
		"a pin from another channel is no successor": {
			keep.Facts{Follows: stable, Listed: true, Published: versions{v2}, Pinned: versions{beta}, Existing: versions{v1, beta}, Ready: versions{v1, beta}},
			"[v2 v11-beta.1]", "[]"},
		"the successor is ready": {
			keep.Facts{Follows: stable, Listed: true, Published: versions{v2}, Existing: versions{v1, v2}, Ready: versions{v1, v2}}, "[v2]", "[v1]"},
		"use keeps a release and makes none": {
			keep.Facts{Existing: versions{v1, alpha}, InUse: versions{alpha, v10}}, "[]", "[v1]"},
		"a failed listing spares what may be the latest": {
			keep.Facts{Follows: stable, Existing: versions{v1, v2, v10}, Ready: versions{v1, v2}}, "[]", "[v1]"},
	} {
		if wanted, unneeded := fmt.Sprint(tc.Wanted()), fmt.Sprint(tc.Unneeded()); wanted != tc.wanted || unneeded != tc.unneeded {
			t.Errorf("%s: wanted %s and unneeded %s", name, wanted, unneeded)
		}
	}
}

func some(t *rapid.T, label string, of versions) versions {
	if len(of) == 0 {
		return nil
	}
	return rapid.SliceOfN(rapid.SampledFrom(of), 0, 6).Draw(t, label)
}

func drawFacts(t *rapid.T) keep.Facts {
	f := keep.Facts{
		Existing: some(t, "existing", oldestFirst), Pinned: some(t, "pinned", oldestFirst), InUse: some(t, "in use", oldestFirst),
		Published: some(t, "published", oldestFirst), Follows: subscription.Draw(t, "follows"), Listed: rapid.Bool().Draw(t, "listed"),
	}
	f.Ready = some(t, "ready", f.Existing)
	return f
}

func where(test func(version.Version) bool) versions {
	return slices.DeleteFunc(slices.Clone(oldestFirst), func(v version.Version) bool { return !test(v) })
}

// isNewest goes by oldestFirst, so that it does not lean on version.Compare.
func isNewest(v version.Version, among versions, channel func(version.Version) bool) bool {
	found := where(func(v version.Version) bool { return channel != nil && channel(v) && slices.Contains(among, v) })
	return len(found) > 0 && found[len(found)-1] == v
}

func anyChannel(version.Version) bool { return true }

// The lists are drawn in any order and with repeats, and the results must be sorted sets.
func TestAReleaseIsKeptExactlyWhenItHasAReason(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := drawFacts(t)
		f.Listed = true
		wanted := func(v version.Version) bool {
			return slices.Contains(f.Pinned, v) || isNewest(v, f.Published, f.Follows)
		}
		if got, want := f.Wanted(), where(wanted); !slices.Equal(got, want) {
			t.Fatalf("wanted: got %v, want %v", got, want)
		}
		want := where(func(v version.Version) bool {
			return slices.Contains(f.Existing, v) && !wanted(v) && !slices.Contains(f.InUse, v) &&
				!isNewest(v, f.Ready, anyChannel) && !isNewest(v, f.Ready, f.Follows)
		})
		if got := f.Unneeded(); !slices.Equal(got, want) {
			t.Fatalf("unneeded: got %v, want %v", got, want)
		}
	})
}

func TestAFailedListingDoesNothingThatAGoodOneWouldNot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		failed := drawFacts(t)
		failed.Listed = false
		good := failed
		// What is ready was downloaded from the source.
		good.Listed, good.Published = true, slices.Concat(some(t, "really published", oldestFirst), failed.Ready)
		for _, v := range failed.Unneeded() {
			if !slices.Contains(good.Unneeded(), v) {
				t.Fatalf("%s is deleted", v)
			}
		}
		if got := failed.Wanted(); !slices.Equal(got, where(func(v version.Version) bool { return slices.Contains(failed.Pinned, v) })) {
			t.Fatalf("%v are wanted", got)
		}
	})
}

func TestOnePassIsEnoughAndLeavesSomethingUsable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := drawFacts(t)
		after, stays := before, func(v version.Version) bool { return !slices.Contains(before.Unneeded(), v) }
		after.Existing = where(func(v version.Version) bool {
			return stays(v) && slices.Contains(slices.Concat(before.Existing, before.Wanted()), v)
		})
		after.Ready = where(func(v version.Version) bool { return stays(v) && slices.Contains(before.Ready, v) })
		if more := after.Unneeded(); len(more) > 0 {
			t.Fatalf("a second pass deletes %v", more)
		}
		if len(before.Ready) > 0 && len(after.Ready) == 0 {
			t.Fatal("nothing ready is left")
		}
	})
}
