// Package scheduler decides which piece of work runs next. Work runs one
// piece at a time, in an order that only the scenario and the seed decide.
//
// The [Scheduler] takes the place of every controller's work queue. It holds each waiting [Turn]
// with the virtual time at which it is due, and runs nothing itself: package loop does that.
package scheduler

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/trace"
)

// Worker is anything with items of work, such as a controller.
type Worker interface {
	// Name is unique within a scenario, and the same in every run.
	Name() string
	// Subject says who does an item, and for which object.
	Subject(types.NamespacedName) (trace.Actor, object.Key)
	// Work does one item, and returns when it is done.
	Work(context.Context, types.NamespacedName) error
}

// Limited is a Worker that can be unable to take an item for a time.
type Limited interface {
	Busy(types.NamespacedName) bool
}

// Turn is one item of one worker.
type Turn struct {
	Worker Worker
	Item   types.NamespacedName
}

func (t Turn) blocked() bool {
	limited, ok := t.Worker.(Limited)
	return ok && limited.Busy(t.Item)
}

type queued struct {
	due time.Time
	// hash stands for the turn's name when ties are broken.
	hash uint64
}

// Scheduler holds the turns that are waiting. It is safe for concurrent use.
type Scheduler struct {
	mu      sync.Mutex
	random  *rand.Rand
	waiting map[Turn]queued
}

// New returns a scheduler that breaks ties by the seed.
func New(seed uint64) *Scheduler {
	return &Scheduler{random: rand.New(rand.NewPCG(seed, 0)), waiting: map[Turn]queued{}}
}

// Reseed makes another seed break the ties from now on.
func (s *Scheduler) Reseed(seed uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.random = New(seed).random
}

// Add queues a turn. One that is already waiting keeps the earlier time, as in
// controller-runtime's queue.
func (s *Scheduler) Add(turn Turn, due time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if entry, ok := s.waiting[turn]; ok && !due.Before(entry.due) {
		return
	}
	hash := fnv.New64a()
	hash.Write([]byte(turn.Worker.Name() + " " + turn.Item.String()))
	s.waiting[turn] = queued{due: due, hash: hash.Sum64()}
}

// Drop forgets every turn of a worker.
func (s *Scheduler) Drop(worker Worker) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for turn := range s.waiting {
		if turn.Worker == worker {
			delete(s.waiting, turn)
		}
	}
}

// Take removes and returns one of the turns that are due. Each gets a random rank from
// the seed and its own name, and the lowest wins. So the order in which they were added plays no part.
func (s *Scheduler) Take(now time.Time) (winner Turn, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var draw, lowest uint64
	for turn, entry := range s.waiting {
		if entry.due.After(now) || turn.blocked() {
			continue
		}
		if !found {
			draw = s.random.Uint64()
		}
		if rank := rand.NewPCG(draw, entry.hash).Uint64(); !found || rank < lowest {
			winner, lowest, found = turn, rank, true
		}
	}
	delete(s.waiting, winner)
	return winner, found
}

// NextDue returns the earliest time at which a turn is due.
func (s *Scheduler) NextDue() (earliest time.Time, found bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for turn, entry := range s.waiting {
		if !turn.blocked() && (!found || entry.due.Before(earliest)) {
			earliest, found = entry.due, true
		}
	}
	return earliest, found
}
