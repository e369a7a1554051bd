package explore

import "math/rand/v2"

// candidate is a trial that has yet to be run.
type candidate struct {
	parent *plan
	fault  *fault
}

// queue hands out candidates in a seeded order. It takes from each depth in
// turn, so that a short budget samples them all.
type queue struct {
	random  *rand.Rand
	byDepth [][]candidate
	turn    int
}

func newQueue(seed uint64, depth int) *queue {
	return &queue{random: rand.New(rand.NewPCG(seed, 0)), byDepth: make([][]candidate, depth)}
}

func (q *queue) add(c candidate) {
	depth := len(c.parent.faults)
	q.byDepth[depth] = append(q.byDepth[depth], c)
}

func (q *queue) size() (total int) {
	for _, waiting := range q.byDepth {
		total += len(waiting)
	}
	return total
}

// take needs a queue that is not empty.
func (q *queue) take() candidate {
	for {
		waiting := &q.byDepth[q.turn%len(q.byDepth)]
		if q.turn++; len(*waiting) > 0 {
			drawn, last := q.random.IntN(len(*waiting)), len(*waiting)-1
			c := (*waiting)[drawn]
			(*waiting)[drawn], *waiting = (*waiting)[last], (*waiting)[:last]
			return c
		}
	}
}
