package hunt

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/conform"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

var toy = object.Key{Kind: "ToyCluster", Name: "a"}

func reconcile() *trace.Entry {
	return &trace.Entry{Type: trace.Reconcile, Actor: trace.Operator, Object: toy}
}

func call(verb fakecloud.Verb, status int, source string) *trace.Entry {
	return &trace.Entry{Type: trace.Call, Actor: trace.Operator, Object: toy, Source: source, Call: &fakecloud.Call{Verb: verb, Kind: fakecloud.Server, Status: status}}
}

func creating(name string) *trace.Entry {
	e := call(fakecloud.Create, 200, "server.go:10")
	made := fakecloud.Resource{Ref: fakecloud.Ref{Kind: fakecloud.Server, ID: name}, Name: name, Origin: fakecloud.ByCall, MadeFor: fakecloud.Caller{Kind: toy.Kind, Name: toy.Name}}
	e.Call.Changes = []fakecloud.Change{{Ref: made.Ref, What: fakecloud.Created, Resource: made}}
	return e
}

func faulty(e *trace.Entry) *trace.Entry {
	e.Call.Faulted = true
	return e
}

func deleting() *trace.Entry {
	o := &unstructured.Unstructured{}
	o.SetDeletionTimestamp(new(metav1.Now()))
	return &trace.Entry{Type: trace.Change, Object: toy, Change: &stored.Change{Old: o, New: o}}
}

var fired = &trace.Entry{Type: trace.Fault, Text: "a fault"}

func failed(failure runner.Failure, step feature.Step, entries ...*trace.Entry) runner.Outcome {
	recorded := trace.New("test", 1, func() []string { return nil })
	for _, e := range entries {
		recorded.Add(e)
	}
	o := runner.NotRun(feature.Scenario{Steps: []feature.Step{step}}, runner.Settings{})
	o.Status, o.Failure, o.Trace = runner.Failed, &failure, recorded
	return o
}

func leaked(name string, entries ...*trace.Entry) runner.Outcome {
	message := `the invariant "leak" is broken: ToyCluster "a" is gone, but its server "` + name + `" is still in the cloud`
	return failed(runner.Failure{Step: -1, Invariant: "leak", Message: message}, feature.Step{}, entries...)
}

func afterFault(o runner.Outcome, title string) cause {
	return diagnoseTrial(explore.Tried{Outcome: o, Title: title})
}

func varied(o runner.Outcome, title string) cause {
	return diagnoseTrial(explore.Tried{Outcome: o, Title: title, Variation: true})
}

func TestFailuresOfOneCauseHaveOneName(t *testing.T) {
	lost := afterFault(leaked("x1", fired, faulty(creating("x1"))), `the cloud loses the reply to "create server" (during line 3)`)
	if lost.class != leak || lost.where != `server.go:10: "create server"` ||
		lost.sentence != `When the cloud loses the reply to "create server", the server "x1" that was made for ToyCluster "a" is left in the cloud.` {
		t.Errorf("got %+v", lost)
	}
	crashed := afterFault(failed(runner.Failure{ByStep: true, Message: "expected: nothing\nactual:   server \"y2\""},
		feature.Step{Text: "within 1 hour nothing is left in the cloud"}, creating("y2"), fired, faulty(call(fakecloud.Get, 200, "server.go:20"))), "a crash")
	if crashed.name != lost.name {
		t.Errorf("%q and %q are two findings", crashed.name, lost.name)
	}
	if lagging := afterFault(leaked("x1", creating("x1")), "the operator's cache of Toy lags by 30 seconds"); lagging.name != lost.name {
		t.Errorf("%q and %q are two findings", lagging.name, lost.name)
	}
	inDeletion := afterFault(leaked("x1", creating("x1"), deleting(), fired, faulty(call(fakecloud.Delete, 500, "server.go:30"))), "a 500")
	if inDeletion.name == lost.name || inDeletion.where != `server.go:30: "delete server"` {
		t.Errorf("a leak in the deletion is taken for one in the creation: %+v", inDeletion)
	}
	if byHand := varied(leaked("x1", creating("x1")), `I delete Secret "s"`); byHand.name != lost.name+", when I delete Secret" {
		t.Errorf("got %q", byHand.name)
	}
}

func TestTheIgnoredChangesOfAKindAreOneFinding(t *testing.T) {
	patch := &trace.Entry{Type: trace.Write, Actor: trace.Scenario, Object: toy, Text: "patch"}
	for _, field := range []string{"cores", "disks"} {
		claim := feature.Step{Text: `unless the patch is refused or reported, the cloud has at least 1 server satisfying "self.` + field + ` == 2"`}
		c := afterFault(failed(runner.Failure{ByStep: true}, claim, creating("x"), patch), "spec."+field+" is changed")
		if c.name != "ToyCluster takes a change of its spec, and neither carries it out nor says so" || !strings.Contains(c.sentence, "self."+field) || c.where == "" {
			t.Errorf("got %+v", c)
		}
	}
}

func TestWhatFollowsFromADuplicateIsThatDuplicate(t *testing.T) {
	doubled := runner.Failure{ByStep: true, Doubled: `ToyCluster "a" has a server twice over: x and y`}
	for _, text := range []string{`within 1 hour Machine "m" is ready`, "the cloud has 1 server"} {
		if c := afterFault(failed(doubled, feature.Step{Text: text}, fired, creating("x"), creating("y")), "a fault"); c.name != "ToyCluster makes its server twice" {
			t.Errorf("%s: got %+v", text, c)
		}
	}
}

func TestChangingAndDeletingAnAdoptedResourceAreOneFinding(t *testing.T) {
	for _, verb := range []fakecloud.Verb{fakecloud.Update, fakecloud.Delete} {
		harming := creating("theirs")
		harming.Call.Verb = verb
		o := failed(runner.Failure{Invariant: "foreign", Message: `the invariant "foreign" is broken: it harmed the server "theirs"`}, feature.Step{}, harming)
		if c := varied(o, string(verb)); c.name != "ToyCluster harms a server that is not its own" {
			t.Errorf("got %+v", c)
		}
	}
}

func TestAllThatNeedsAHiddenCreationToBeCutShortIsOneFinding(t *testing.T) {
	afterPair := func(o runner.Outcome) cause {
		return diagnoseTrial(explore.Tried{Outcome: o, Title: "two faults", HiddenPair: true})
	}
	leaking := afterPair(leaked("x", creating("x")))
	waiting := afterPair(failed(runner.Failure{ByStep: true}, feature.Step{Text: `within 1 hour Machine "m" is ready`}))
	if alone := afterFault(leaked("x", creating("x")), "a crash"); leaking.name != waiting.name || leaking.name == alone.name {
		t.Errorf("got %q, %q and %q", leaking.name, waiting.name, alone.name)
	}
}

func TestADuplicateIsOfWhatTheCallAskedFor(t *testing.T) {
	byProduct := creating("x")
	byProduct.Call.Changes[0].Resource.Kind = fakecloud.LoadBalancerTarget
	o := failed(runner.Failure{Invariant: "duplicate", Message: "it has a load balancer target twice over: w and x"}, feature.Step{}, byProduct)
	if c := afterFault(o, ""); c.name != "ToyCluster makes its server twice" {
		t.Errorf("got %+v", c)
	}
}

func TestALeakIsThatOfTheOutermostResource(t *testing.T) {
	whole, part := creating("whole"), creating("part")
	part.Call.Changes[0].Resource.Parent = whole.Call.Changes[0].Ref
	if c := afterFault(leaked("part", part, whole), ""); !strings.Contains(c.sentence, `"whole"`) {
		t.Errorf("got %+v", c)
	}
}

func TestALeakOfObjectsIsNamedByTheFirst(t *testing.T) {
	const first = `Toy "a" is gone, but ConfigMap "b", which the operator made for it, is still there`
	c := diagnose(failed(runner.Failure{Invariant: "leak", Message: `the invariant "leak" is broken: ` + first + "\nand another"}, feature.Step{}))
	if c.class != leak || c.sentence != "With no fault, "+first+"." {
		t.Errorf("got %+v", c)
	}
}

func TestADifferentWorldIsRanked(t *testing.T) {
	table := [][]string{{"who", "what is so"}, {`ToyCluster "a"`, "Ready=True; exists; has a server (main) + 1 network"}, {"someone else", "has a network"}}
	const unready = "Cluster \"a\"\n  missing:    Ready=True\n  unexpected: Ready=False\n"
	for message, want := range map[string]class{
		"": conditions,
		"ToyCluster \"a\"\n  missing:    held by toy.test/hold":                                              other,
		"ToyCluster \"a\"\n  missing:    has a server (main) + 1 network\n  unexpected: has a server (main)": other,
		"ToyCluster \"a\"\n  missing:    Ready=True; has a server (main) + 1 network":                        stuck,
		"ToyCluster \"b\"\n  unexpected: has a server; is being deleted":                                     stuck,
		"ToyCluster \"a\"\n  unexpected: has a server (main)":                                                duplicate,
		"ToyCluster \"b\"\n  unexpected: has a server (main)":                                                leak,
		"someone else\n  missing:    has a network":                                                          harm,
	} {
		o := failed(runner.Failure{ByStep: true, Message: unready + message}, feature.Step{Text: wholeWorld, Table: table}, creating("x"))
		subject, _, _ := strings.Cut(message, "\n")
		if got := afterFault(o, "a fault"); got.class != want || message != "" && got.subject != subject {
			t.Errorf("%q: got %+v, want %s", message, got, want)
		}
	}
}

func TestWhatIsStuckIsNamedByTheCallThatIsRefused(t *testing.T) {
	refused := call(fakecloud.Create, 400, "server.go:10")
	refused.Call.Error, refused.Call.Guesses = "the name is taken", []string{"names are unique"}
	var names []string
	for _, text := range []string{`within 1 hour Machine "m" is ready`, `a ready cluster "a"`} {
		c := afterFault(failed(runner.Failure{ByStep: true}, feature.Step{Text: text}, fired, reconcile(), refused), "a fault")
		if c.class != stuck || !strings.Contains(c.sentence, "400 (the name is taken)") || len(c.guesses) != 1 || !strings.HasPrefix(c.where, "server.go:10") {
			t.Errorf("got %+v", c)
		}
		names = append(names, c.name)
	}
	if names[0] != names[1] {
		t.Errorf("two findings: %q", names)
	}
}

func TestAPanicIsPlacedByItsEntry(t *testing.T) {
	e := &trace.Entry{Type: trace.Panic, Object: toy, Text: "no door (in hall, line 2) (in main.walk, line 7)", Source: "main.walk, line 7"}
	c := diagnose(failed(runner.Failure{Invariant: "panic", Message: `the invariant "panic" is broken: ` + e.Text}, feature.Step{}, e))
	if c.where != "main.walk, line 7" || c.sentence != "With no fault, no door (in hall, line 2)." {
		t.Errorf("got %+v", c)
	}
}

func TestAWriteDuringAPauseIsOneFindingInTheContractAndInATrial(t *testing.T) {
	waived := feature.Scenario{Tags: []string{"@allow-leak", "@allow-paused"}}
	for rule, want := range map[string]string{"pause-annotation": "@allow-leak", "pause-cluster": "@allow-leak", "paused-condition": "@allow-leak @allow-paused"} {
		if got := strings.Join(newClause(waived, &conform.Grade{Rule: conform.Rule{Name: rule}}).Tags, " "); got != want {
			t.Errorf("%s has the tags %s", rule, got)
		}
	}
	writing := func(verb fakecloud.Verb) runner.Outcome {
		message := `the invariant "paused" is broken: ToyCluster "a" is paused, but the operator called "` + string(verb) + ` server" for it`
		return failed(runner.Failure{Invariant: "paused", Message: message}, feature.Step{}, call(verb, 200, "server.go:30"))
	}
	inContract, inTrial := diagnose(writing(fakecloud.Delete)), varied(writing(fakecloud.Update), "it is paused")
	if inContract.name != inTrial.name || inTrial.where != `server.go:30: "update server"` {
		t.Errorf("got %+v and %+v", inContract, inTrial)
	}
}
