package seatrial

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/cucumber/godog"
	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/linode"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/steps"
)

var noteA = object.Key{Kind: "ConfigMap", Namespace: "default", Name: "a"}

func configMap(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}}
}

func assertion(wording string, bind func(steps.Args) steps.Action) steps.Step {
	return steps.Step{Wording: wording, Assertion: true, Bind: bind}
}

// readers read each sort of argument.
var readers = []steps.Step{
	assertion(`<object> says "TEXT"`, func(a steps.Args) steps.Action {
		which, wanted := a.Object(), a.Text("TEXT")
		return func(_ context.Context, w *world.World) error {
			o, err := which.Get(w)
			if err != nil {
				return err
			}
			if text := object.Text(o, "data", "text"); text != wanted {
				return fmt.Errorf("it says %s", text)
			}
			return nil
		}
	}),
	assertion(`<object> can be read from the API server`, func(a steps.Args) steps.Action {
		which := a.Object()
		return func(ctx context.Context, w *world.World) error {
			key, err := which.Key(w)
			return errors.Join(err, w.Client().Get(ctx, client.ObjectKey{Namespace: key.Namespace, Name: key.Name}, &corev1.ConfigMap{}))
		}
	}),
	assertion(`the bill[ of <name>] lists <count> <resource>`, func(a steps.Args) steps.Action {
		count, which := a.Count(), a.Resources()
		return func(_ context.Context, w *world.World) error {
			found, err := which.Find(w)
			if err != nil {
				return err
			}
			return count.Check(len(found))
		}
	}),
	assertion(`the notes are:`, func(a steps.Args) steps.Action {
		rows := a.Table()
		return func(_ context.Context, w *world.World) error {
			for _, row := range rows {
				note := w.Get(object.Key{Kind: "ConfigMap", Namespace: "default", Name: row[0]})
				if text := object.Text(note, "data", "text"); text != row[1] {
					return fmt.Errorf("%s says %q", row[0], text)
				}
			}
			return nil
		}
	}),
}

// changes are the ways to change the world, by name.
var changes = map[string]steps.Action{
	"settles": func(_ context.Context, w *world.World) error { return w.Settle() },
	"waits":   func(_ context.Context, w *world.World) error { return w.Pass(time.Minute, nil) },
	"stops":   func(_ context.Context, w *world.World) error { return w.StopOperator() },
	"starts":  func(_ context.Context, w *world.World) error { return w.StartOperator() },
	"creates": func(ctx context.Context, w *world.World) error { return w.Client().Create(ctx, configMap("new")) },
	"deletes": func(ctx context.Context, w *world.World) error { return w.Client().Delete(ctx, configMap("a")) },
	"writes status": func(ctx context.Context, w *world.World) error {
		return w.Client().Status().Update(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "default"}})
	},
	"lifts faults": func(_ context.Context, w *world.World) error {
		w.Cloud().Recover()
		return nil
	},
	"sets a quota": func(_ context.Context, w *world.World) error {
		w.Cloud().SetQuota(fakecloud.Server, 0)
		return nil
	},
	"builds": func(_ context.Context, w *world.World) error {
		_, err := w.Cloud().Create(linode.Vendor, fakecloud.Firewall, "built", nil)
		return err
	},
}

// careless makes a change, and ignores its error.
func careless(a steps.Args) steps.Action {
	change := changes[a.Text("CHANGE")]
	return func(ctx context.Context, w *world.World) error {
		_ = change(ctx, w)
		return nil
	}
}

var meddlers = []steps.Step{
	{Wording: `an action "CHANGE"`, Bind: careless},
	assertion(`an assertion "CHANGE"`, careless),
	assertion(`an assertion edits <object>`, func(a steps.Args) steps.Action {
		which := a.Object()
		return func(_ context.Context, w *world.World) error {
			o, err := which.Get(w)
			for _, o := range append(w.List(noteA.GroupKind()), o, w.Get(noteA), w.Last(noteA)) {
				err = errors.Join(err, unstructured.SetNestedField(o.Object, "edited", "data", "text"))
			}
			return err
		}
	}),
	assertion(`an assertion needs the note`, func(steps.Args) steps.Action {
		return func(_ context.Context, w *world.World) error {
			if w.Get(noteA) == nil {
				panic("no note")
			}
			return nil
		}
	}),
	{Wording: `a step covers its tracks`, Bind: func(steps.Args) steps.Action { return coverTracks }},
}

// coverTracks deletes the note and puts it back, and reports nothing.
func coverTracks(ctx context.Context, w *world.World) error {
	_ = w.Client().Delete(ctx, configMap("a"))
	_ = w.Client().Create(ctx, configMap("a"))
	_ = w.Settle()
	_ = w.Pass(time.Minute, nil)
	return nil
}

func TestAUsersOwnSteps(t *testing.T) {
	t.Parallel()
	operator := idle()
	operator.Cloud = Cloud{Name: linode.Vendor, New: func(cloud *fakecloud.Cloud) Fake { return linode.New(cloud) }}
	operator.Steps = slices.Concat(readers, meddlers)
	operator.Godog = func(sc *godog.ScenarioContext) {
		sc.Step(`^a godog step covers its tracks$`, func(ctx context.Context) error { return coverTracks(ctx, World(ctx)) })
		sc.StepContext().After(func(ctx context.Context, _ *godog.Step, _ godog.StepResultStatus, _ error) (context.Context, error) {
			return ctx, nil
		})
		sc.After(func(ctx context.Context, _ *godog.Scenario, _ error) (context.Context, error) { return ctx, nil })
	}
	runCases(t, operator, slices.Concat(readingCases(), meddlingCases()))
}

func readingCases() []scenarioCase {
	notes := withDoc("I apply:", configMapYAML("a")) + "* 1 second passes\n" + withDoc("I apply:", configMapYAML("b"))
	firewalls := withDoc("I apply:", toyYAML("toy", "{}")) +
		"* the operator has created a firewall \"ours\" for ToyCluster \"toy\"\n* someone creates a firewall \"theirs\" in the cloud\n"
	remember := `* I remember "self.data.text" of ConfigMap "b" as "text"` + "\n"
	return []scenarioCase{
		{name: "an object by name", steps: notes + `* ConfigMap "a" says "a"`},
		{name: "an object by age", steps: notes + `* for 1 minute the newest ConfigMap labelled "sort=note" says "b"`},
		{name: "another object", steps: notes + `* ConfigMap "b" says "a"`, fails: "it says b"},
		{name: "a missing object", steps: `* ConfigMap "c" says "c"`, fails: "has never existed"},
		{name: "an unknown kind", steps: `* ConfigMop "a" says "a"`, mistake: "did you mean ConfigMap"},
		{name: "a read during a write", steps: notes + "* from now on ConfigMap \"a\" can be read from the API server\n* I delete ConfigMap \"b\""},
		{name: "resources", steps: firewalls + "* the bill lists 2 firewalls\n* the bill lists at least 1 firewall\n* the bill lists no servers"},
		{name: "resources for an object", steps: firewalls + `* the bill lists 1 firewall for ToyCluster "toy"`},
		{name: "resources beside a name", steps: firewalls + `* the bill of "toy" lists no firewalls`, fails: "actual:   2"},
		{name: "another count", steps: firewalls + "* the bill lists at most 1 firewall", fails: "expected: at most 1"},
		{name: "an unknown resource", steps: "* the bill lists no firewals", mistake: "firewall"},
		{name: "a table", steps: notes + remember + "* within 1 minute the notes are:\n| a | a |\n| b | ${text} |"},
		{name: "another table", steps: notes + remember + "* the notes are:\n| a | ${text} |", fails: `a says "a"`},
		{name: "no table", steps: "* the notes are:", mistake: "needs a table"},
		{name: "an unknown variable in a table", steps: "* the notes are:\n| a | ${text} |", mistake: "unknown variable"},
	}
}

func meddlingCases() []scenarioCase {
	note := withDoc("I apply:", configMapYAML("a"))
	standing := note + "* from now on ConfigMap \"a\" exists\n"
	const onlyLook = "an assertion may only look"
	cases := []scenarioCase{
		{name: "an action may write", steps: note + "* ConfigMap \"a\" says \"a\"\n* an action \"creates\"\n* ConfigMap \"new\" exists"},
		{name: "an action may stop the operator", steps: "* an action \"stops\"\n* the operator is not running\n* an action \"starts\"\n* the operator is running"},
		{name: "an assertion edits only copies", steps: note + "* an assertion edits ConfigMap \"a\"\n* ConfigMap \"a\" says \"a\""},
		{name: "waiting does not excuse a change", steps: `* I wait at most 1 minute until an assertion "creates"`, fails: onlyLook},
		{name: "assuming does not excuse a change", steps: `* assuming that an assertion "builds"`, fails: onlyLook},
		{name: "an assertion panics", steps: note + "* from now on an assertion needs the note\n* a step covers its tracks", fails: "the assertion panicked: no note"},
		{name: "a step cannot erase a failure", steps: standing + "* a step covers its tracks", fails: "is gone"},
		{name: "a godog step cannot erase a failure", steps: standing + "* a godog step covers its tracks", fails: "is gone"},
	}
	for _, change := range slices.Sorted(maps.Keys(changes)) {
		cases = append(cases, scenarioCase{name: "an assertion " + change, steps: note + `* an assertion "` + change + `"`, fails: onlyLook})
	}
	return cases
}

func TestMistakesInAUsersStepAreNamed(t *testing.T) {
	for says, step := range map[string]steps.Step{
		"a Wording and a Bind":         {Wording: "it rains"},
		"do not pair up":               {Wording: "it (rains|snows]", Bind: careless},
		"both <object> and <resource>": {Wording: "<object> owns a <resource>", Bind: careless},
	} {
		operator := idle()
		operator.Steps = []steps.Step{step}
		_, err := operator.subject()
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(says)))
	}
}
