package explore

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

// Pool runs scenarios, as a *runner.Pool does.
type Pool interface {
	Run(sc feature.Scenario, settings runner.Settings, timeout time.Duration) runner.Outcome
}

// Prepared is a scenario that has been run with no fault, for a caller that chooses for itself which trials to run.
type Prepared struct {
	// Outcome is that of the run with no fault. Unless it passed, there is nothing else.
	Outcome runner.Outcome
	// Trials are the variations, every single fault and the pairs on one creation, the most promising first and otherwise in the seed's order.
	Trials []Pending
	// Gaps are as in a Summary.
	Gaps []string
}

// Pending is a trial that has yet to be run.
type Pending struct {
	// Title names its faults, or its variation.
	Title string
	// Priority is lower for a trial that is more likely to find something.
	Priority int

	explorer  *explorer
	candidate candidate
}

// Tried is what came of a trial.
type Tried struct {
	// Outcome is, for a failure, that of the trial with only the faults that it needs.
	Outcome runner.Outcome
	// Title names the faults of that outcome.
	Title string
	// Variation is true if it has no fault. HiddenPair is true if it needs both that a new resource is hidden and that its creation is cut short.
	Variation, HiddenPair bool
	// Misfired means that a fault did not fire or a variation could not be done, so nothing was tested.
	Misfired bool
	// Gaps are as in a Summary.
	Gaps []string

	explorer *explorer
	finished finished
}

// Prepare runs a checked scenario with no fault, and lists its trials. It writes no file.
func Prepare(engine Engine, pool Pool, sc feature.Scenario, settings runner.Settings, timeout time.Duration) Prepared {
	settings.Lenient = true
	x := &explorer{engine: engine, pool: pool, options: Options{Settings: settings, Depth: 1, Timeout: timeout}}
	base, _, err := x.baseline(sc)
	p := Prepared{Outcome: base.outcome}
	if err != nil {
		return p
	}
	p.Gaps = base.droppedChecks(droppedFromAll)
	var novelty Novelty
	for _, c := range choose(base).candidates {
		p.Trials = append(p.Trials, Pending{c.title(), int(novelty.rank(c)), x, c})
	}
	rand.New(rand.NewPCG(settings.Seed, 0)).Shuffle(len(p.Trials), func(i, j int) { p.Trials[i], p.Trials[j] = p.Trials[j], p.Trials[i] })
	slices.SortStableFunc(p.Trials, func(a, b Pending) int { return cmp.Compare(a.Priority, b.Priority) })
	return p
}

// Run runs the trial. Several may run at once.
func (p Pending) Run() Tried { return p.explorer.tried(p.explorer.try(p.candidate)) }

func (x *explorer) tried(f finished) Tried {
	return Tried{
		Outcome: f.outcome, Title: f.title(), Variation: f.variation != "", HiddenPair: len(f.faults) == 2 && f.faults[0].hides,
		Misfired: f.misfired, Gaps: f.gaps, explorer: x, finished: f,
	}
}

// IsVariation is false for a trial with faults.
func (p Pending) IsVariation() bool { return p.candidate.variation != nil }
