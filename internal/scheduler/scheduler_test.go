package scheduler_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/scheduler"
	"github.com/seatrial/seatrial/internal/trace"
)

type worker string

func (w worker) Name() string                                         { return string(w) }
func (worker) Subject(types.NamespacedName) (trace.Actor, object.Key) { return "", object.Key{} }
func (worker) Work(context.Context, types.NamespacedName) error       { return nil }

func turn(item string) scheduler.Turn {
	return scheduler.Turn{Worker: worker("w"), Item: types.NamespacedName{Name: item}}
}

func order(seed uint64, items []string) (taken []string) {
	s := scheduler.New(seed)
	for _, item := range items {
		s.Add(turn(item), clock.Start())
	}
	for next, due := s.Take(clock.Start()); due; next, due = s.Take(clock.Start()) {
		taken = append(taken, next.Item.Name)
	}
	return taken
}

func TestOnlyTheSeedBreaksTies(t *testing.T) {
	items := []string{"a", "b", "c", "d", "e"}
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		first, second := order(seed, items), order(seed, rapid.Permutation(items).Draw(t, "arrival"))
		if !slices.Equal(first, second) || len(first) != len(items) {
			t.Fatalf("got %v and %v", first, second)
		}
	})
}

func TestSeedsReachEveryOrder(t *testing.T) {
	orders := map[string]bool{}
	for seed := range uint64(100) {
		orders[fmt.Sprint(order(seed, []string{"a", "b", "c"}))] = true
	}
	if len(orders) != 6 {
		t.Errorf("got only %v", orders)
	}
}

func TestATurnWaitsOnceAndKeepsItsEarliestTime(t *testing.T) {
	s, at := scheduler.New(1), clock.Start().Add
	for _, delay := range []time.Duration{time.Hour, time.Minute, 2 * time.Hour} {
		s.Add(turn("a"), at(delay))
	}
	if due, _ := s.NextDue(); !due.Equal(at(time.Minute)) {
		t.Errorf("it is due at %v", due)
	}
	_, early := s.Take(at(time.Minute - 1))
	_, onTime := s.Take(at(time.Minute))
	_, again := s.Take(at(3 * time.Hour))
	if early || !onTime || again {
		t.Errorf("taken early: %v, on time: %v, again: %v", early, onTime, again)
	}
}
