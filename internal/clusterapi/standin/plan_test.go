package standin

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/internal/clock"
)

// parse reads members such as "a:old,sick". Each is healthy unless it says otherwise, and younger than the one before.
func parse(text string) (all members) {
	for n, word := range strings.Fields(text) {
		name, traits, _ := strings.Cut(word, ":")
		has := func(trait string) bool { return slices.Contains(strings.Split(traits, ","), trait) }
		m := member{
			name: name, created: clock.Start().Add(time.Duration(n) * time.Minute), joined: !has("new"), healthy: !has("new") && !has("sick"),
			needsRemediation: has("needsRemediation"), markedForDeletion: has("markedForDeletion"), deleting: has("deleting"),
		}
		if has("old") {
			m.outdated = "old"
		}
		if has("east") {
			m.domain = "east"
		}
		all = append(all, m)
	}
	return all
}

func TestNextMove(t *testing.T) {
	for _, c := range []struct {
		members string
		wanted  size
		move    string
	}{
		{"", size{3, 1}, "add"},
		{"a:new", size{3, 1}, "wait"},
		{"a b", size{3, 1}, "add"},
		{"a b c", size{3, 1}, "rest"},
		{"a b c:sick", size{3, 1}, "rest"},
		{"a b c", size{1, 1}, "remove a"},
		{"a b:east c:east", size{1, 1}, "remove b"},
		{"a b c:markedForDeletion", size{1, 1}, "remove c"},
		{"a b:sick c", size{1, 1}, "remove b"},
		{"a:deleting b c", size{1, 1}, "wait"},
		{"a:old b:old c:old", size{3, 1}, "add"},
		{"a:old b:old c:old", size{3, 0}, "remove a"},
		{"a:old b:old c:old d:new", size{3, 1}, "wait"},
		{"a b:old c:old d", size{3, 1}, "remove b"},
		{"a b:sick,needsRemediation c", size{3, 1}, "remove b"},
		{"a:sick b:sick,needsRemediation c", size{3, 1}, "rest"},
		{"a b:sick,needsRemediation c:new", size{3, 1}, "rest"},
		{"a:sick,needsRemediation", size{1, 1}, "rest"},
		{"a:new,needsRemediation", size{1, 1}, "remove a"},
	} {
		got := "rest"
		switch next := nextAction(parse(c.members), c.wanted); {
		case next.add:
			got = "add"
		case next.remove != "":
			got = "remove " + next.remove
		case next.why != "":
			got = "wait"
		}
		if got != c.move {
			t.Errorf("%q, wanting %v: %s, not %s", c.members, c.wanted, got, c.move)
		}
	}
}

func TestARolloutEndsEvenlySpreadAndNeverRunsShort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		domains := []string{"a", "b", "c", "d"}[:rapid.IntRange(1, 4).Draw(t, "domains")]
		wanted := size{rapid.IntRange(3, 7).Draw(t, "replicas"), rapid.IntRange(0, 1).Draw(t, "surge")}
		var all members
		for n := range wanted.replicas {
			all = append(all, member{name: fmt.Sprint("old-", n), domain: rapid.SampledFrom(domains).Draw(t, "domain"), outdated: "old", joined: true, healthy: true})
		}
		for n := range 2 * wanted.replicas {
			if next := nextAction(all, wanted); next.add {
				all = append(all, member{name: fmt.Sprint("new-", n), domain: all.emptiest(domains), joined: true, healthy: true})
			} else {
				all = all.without(next.remove)
			}
			if over := len(all) - wanted.replicas; over > wanted.surge || over < wanted.surge-1 {
				t.Fatalf("it has %d members", len(all))
			}
		}
		if len(all.where(isCurrent)) != wanted.replicas || nextAction(all, wanted) != (action{}) {
			t.Fatalf("it is not done: %+v", all)
		}
		for _, domain := range domains {
			if over := len(all.in(domain)) - wanted.replicas/len(domains); over < 0 || over > 1 {
				t.Fatalf("it is uneven: %+v", all)
			}
		}
	})
}
