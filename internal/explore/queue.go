package explore

import "math/rand/v2"

// priority says how likely a fault is to find something, most likely first.
type priority int

const (
	highPriority   priority = iota // a pair of faults on one creation
	mediumPriority                 // at a write to the cloud, or a lag
	lowPriority                    // at a read, at a write to the API server, or another order
	priorities                     // how many there are
)

// candidate is a trial that has yet to be run.
type candidate struct {
	parent *plan
	fault  *fault
}

// queue hands out candidates in a seeded order, by priority. It
// takes from each depth in turn, so that a short budget samples them all.
type queue struct {
	random  *rand.Rand
	byDepth [][priorities][]candidate
	size    int
	turn    int
}

func newQueue(seed uint64, depth int) *queue {
	return &queue{random: rand.New(rand.NewPCG(seed, 0)), byDepth: make([][priorities][]candidate, depth)}
}

func (q *queue) add(c candidate) {
	waiting := &q.byDepth[len(c.parent.faults)][c.fault.priority]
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
