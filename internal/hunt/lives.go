package hunt

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/trace"
)

type crd = apiextensionsv1.CustomResourceDefinition

// Source is what a hunt knows of the operator, apart from running it.
type Source struct {
	// Dir is the checkout, with its templates and samples.
	Dir       string
	Providers []Provider
	// Variables are those that the clouds supply, such as CLOUD_TOKEN.
	Variables []string
	// Environment holds what the vendor's own clients read from theirs, as a step would write it.
	Environment map[string]string
	// Fakes are those of the providers' clouds.
	Fakes []fakecloud.Declaration
}

// Provider is the part of an operator that serves one cloud, or none.
type Provider struct {
	// Cloud is its word in `a CLOUD cluster`. Unset means that the step names none.
	Cloud string
	CRDs  []*crd
	// ClusterOptions are what a cluster can come with, such as a bastion.
	ClusterOptions []string
	// Samples are those of its kit, if it is built in.
	Samples []kit.Sample
}

// life is a scenario to explore, and how far that has come.
type life struct {
	// name is the same in every hunt.
	name string
	// write is put off until the life's turn, since building a template takes time.
	write func() (story, error)

	// explored is true once it has passed with no fault. If it cannot, obstacle says why.
	explored bool
	obstacle error
	// failsWithoutFault is true if it had to be changed to pass. For a user's scenario, advice says how.
	failsWithoutFault bool
	advice            []string
	waiting           []explore.Pending
	// unjudged counts the trials that are another shard's, or came to no verdict.
	unjudged int
	spent    time.Duration
}

// story is the scenario of a life.
type story struct {
	feature.Scenario
	// up counts the first steps, which bring it up. It is zero for a user's scenario and for a kit's sample, whose input is no guess.
	up int
}

// isOwn reports whether the hunt made the scenario up, in which case its input is a guess.
func (s story) isOwn() bool { return s.up > 0 }

// neverCameUp reports whether a failure is that of a step that brings a made-up life up.
func (s story) neverCameUp(o runner.Outcome) bool {
	if !s.isOwn() || !o.Failure.ByStep {
		return false
	}
	line := o.Scenario.Steps[o.Failure.Step].Line
	return s.Steps[0].Line <= line && line <= s.Steps[s.up-1].Line
}

// ownFile is where a made-up scenario would be. The paths in its steps are relative to that.
const ownFile = "(made by hunt)"

// tell makes a scenario of the steps that bring something up and those that take it down. A step may have several lines.
func (src Source) tell(name string, up, down []string) (story, error) {
	text := "Feature: Lives\nScenario: " + name + "\n" + strings.Join(slices.Concat(up, down), "\n") + "\n"
	parsed, err := feature.Parse(filepath.Join(src.Dir, ownFile), []byte(text))
	if err != nil {
		return story{}, err
	}
	return story{parsed[0], len(up)}, nil
}

func (src Source) plainLife(name string, up, down []string) *life {
	return &life{name: name, write: func() (story, error) { return src.tell(name, up, down) }}
}

// goes returns the steps that delete an object. The leak invariant judges what is left, and allows for what a spec retains.
func goes(object string) []string {
	return []string{"When I delete " + object, "Then within 30 minutes " + object + " is gone"}
}

var clusterGoes = goes(`Cluster "demo"`)

// lives returns those that the hunt makes itself, the cheap ones first.
func (src Source) lives(probe func(feature.Scenario) runner.Outcome) ([]*life, error) {
	var byProvider [][]*life
	var examples []example
	for _, p := range src.Providers {
		e, err := src.exampleOf(p, probe)
		if err != nil {
			return nil, err
		}
		examples = append(examples, e)
		byProvider = append(byProvider, slices.Concat(src.clusterLives(p), src.sampleLives(p), src.kindLives(p, e)))
	}
	return append(interleave(byProvider...), src.templateLives(examples)...), nil
}

func (p Provider) cluster() string { return strings.TrimSpace(p.Cloud + " cluster") }

func (p Provider) hasClusters() bool {
	return slices.ContainsFunc(p.CRDs, func(c *crd) bool { return strings.HasSuffix(c.Spec.Names.Kind, "Cluster") })
}

func (src Source) clusterLives(p Provider) []*life {
	if !p.hasClusters() {
		return nil
	}
	name, ready := "A "+p.cluster(), fmt.Sprintf(`Given a ready %s "demo"`, p.cluster())
	lives := []*life{
		src.plainLife(name, []string{ready}, clusterGoes),
		src.plainLife(name+" with a control plane machine", []string{
			ready, `When I add 1 control plane machine to cluster "demo"`, `Then within 30 minutes Machine "demo-cp-0" is ready`,
		}, clusterGoes),
	}
	for _, option := range p.ClusterOptions {
		lives = append(lives, src.plainLife(name+" with a "+option, []string{ready + " with a " + option}, clusterGoes))
	}
	return append(lives, src.plainLife(name+" that loses a worker", []string{
		ready, `When I add 1 worker machine to cluster "demo"`, `Then within 30 minutes InfraMachine "demo-worker-0" is provisioned`,
	}, goes(`Machine "demo-worker-0"`)))
}

// sampleLives are known to work, so one that does not come up is a finding.
func (src Source) sampleLives(p Provider) (lives []*life) {
	for _, sample := range p.Samples {
		lives = append(lives, &life{name: sample.Name, write: func() (story, error) {
			sc, err := src.ScenarioOf(sample)
			return story{Scenario: sc}, err
		}})
	}
	return lives
}

// ScenarioOf returns the life of a sample: it comes up, and goes if it can be deleted.
func (src Source) ScenarioOf(sample kit.Sample) (feature.Scenario, error) {
	var down []string
	if sample.Root != "" {
		down = goes(sample.Root)
	}
	s, err := src.tell(sample.Name, []string{"Given " + strings.Join(sample.Given, "\nAnd "), "Then within 30 minutes " + sample.Up}, down)
	return s.Scenario, err
}

// example is what the objects of a provider's plain cluster and machine show.
type example struct {
	kinds []string
	// values holds the texts in their specs by the name of the field, such as "region". They are known to work.
	values map[string]string
}

func (src Source) exampleOf(p Provider, probe func(feature.Scenario) runner.Outcome) (example, error) {
	e := example{values: map[string]string{}}
	// The operator is kept out of it, since one that breaks an invariant would end the run before there is a machine.
	steps := []string{"Given the operator stops", fmt.Sprintf(`And a %s "demo"`, p.cluster()), `And I add 1 worker machine to cluster "demo" with no bootstrap data`}
	// A profile may have a cluster and no machine.
	for ; p.hasClusters() && len(steps) > 1 && len(e.kinds) == 0; steps = steps[:len(steps)-1] {
		s, err := src.tell("An example", steps, nil)
		if err != nil {
			return e, err
		}
		o := probe(s.Scenario)
		if o.Err != nil {
			return e, o.Err
		}
		for _, entry := range entriesOf(o) {
			isCreation := entry.Type == trace.Change && entry.Actor == trace.Scenario && entry.Change.Old == nil
			if isCreation && slices.ContainsFunc(p.CRDs, func(c *crd) bool { return c.Spec.Names.Kind == entry.Object.Kind }) {
				e.learn(entry.Change.New)
			}
		}
	}
	return e, nil
}

func (e *example) learn(o *unstructured.Unstructured) {
	e.kinds = append(e.kinds, o.GetKind())
	e.learnField("spec", o.Object["spec"])
}

// learnField takes the fields of an object before what is nested in them, since a plain name such as "region" means most at the top.
func (e *example) learnField(name string, value any) {
	switch value := value.(type) {
	case string:
		e.values[name] = cmp.Or(e.values[name], value)
	case []any:
		for _, item := range value {
			e.learnField(name, item)
		}
	case map[string]any:
		for _, nested := range []bool{false, true} {
			for _, field := range slices.Sorted(maps.Keys(value)) {
				if _, isText := value[field].(string); isText != nested {
					e.learnField(field, value[field])
				}
			}
		}
	}
}

// order lets the user's lives and the hunt's own take turns, after those that showed an accepted finding.
func order(users, own []*life, accepted *Accepted) []*life {
	var first, rest []*life
	taken := map[string]int{}
	for _, l := range interleave(users, own) {
		taken[l.name]++
		if taken[l.name] > 1 {
			l.name = fmt.Sprintf("%s (%d)", l.name, taken[l.name])
		}
		if accepted.hasLife(l.name) {
			first = append(first, l)
		} else {
			rest = append(rest, l)
		}
	}
	return append(first, rest...)
}

func interleave(lists ...[]*life) (all []*life) {
	for place := 0; slices.ContainsFunc(lists, func(list []*life) bool { return place < len(list) }); place++ {
		for _, list := range lists {
			if place < len(list) {
				all = append(all, list[place])
			}
		}
	}
	return all
}
