package explore

import "math/rand/v2"

// priority says how likely a trial is to find something, most likely first.
type priority int

const (
	topPriority    priority = iota // a variation, or a fault that few operators survive
	highPriority                   // a hidden creation, alone or with a second fault
	mediumPriority                 // at a write to the cloud, or a lag; a trial of those above that is like another
	lowPriority                    // at a read, at a write to the API server, or another order
	priorities                     // how many there are
)

// candidate is a trial that has yet to be run: a plan with one more fault, or else a variation.
type candidate struct {
	parent    *plan
	fault     *fault
	variation *variation
}

// depth counts the faults that come before its own.
func (c candidate) depth() int {
	if c.variation != nil {
		return 0
	}
	return len(c.parent.faults)
}

func (c candidate) title() string {
	if c.variation != nil {
		return c.variation.title
	}
	return c.parent.with(c.fault).title()
}

// queue hands out candidates in a seeded order, by priority. It
// takes from each depth in turn, so that a short budget samples them all.
type queue struct {
	random  *rand.Rand
	byDepth [][priorities][]candidate
	size    int
	turn    int
	novelty Novelty
}

func newQueue(seed uint64, depth int) *queue {
	return &queue{random: rand.New(rand.NewPCG(seed, 0)), byDepth: make([][priorities][]candidate, depth)}
}

func (q *queue) add(c candidate) {
	waiting := &q.byDepth[c.depth()][q.novelty.rank(c)]
	*waiting = append(*waiting, c)
	q.size++
}

// take needs a queue that is not empty.
func (q *queue) take() candidate {
	for {
		depth := &q.byDepth[q.turn%len(q.byDepth)]
		q.turn++
		for p, waiting := range depth {
			if last := len(waiting) - 1; last >= 0 {
				drawn := q.random.IntN(len(waiting))
				c := waiting[drawn]
				waiting[drawn], depth[p] = waiting[last], waiting[:last]
				q.size--
				return c
			}
		}
	}
}
