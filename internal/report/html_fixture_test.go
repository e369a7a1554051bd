package report_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

// incident is a scenario that meets a fault, gets a server, idles for six hours
// and fails. The text goes wherever a user or a cloud can put some.
func incident(text string) runner.Outcome {
	const end = 6*time.Hour + time.Minute
	key := object.Key{Kind: "ToyCluster", Namespace: "default", Name: text}
	recording := trace.New(text, 1, func() []string { return nil })
	var now time.Duration
	add := func(entries ...trace.Entry) {
		for _, e := range entries {
			e.At, e.Actor, e.Object = now, trace.Operator, key
			recording.Add(&e)
		}
	}
	reconcile := func(entries ...trace.Entry) {
		add(trace.Entry{Type: trace.Reconcile, Text: "toy"})
		add(append(entries, trace.Entry{Type: trace.Result, Text: "done"})...)
	}
	call := func(verb fakecloud.Verb, status int, problem string) trace.Entry {
		body, _ := json.Marshal(map[string]string{"name": text})
		return trace.Entry{Type: trace.Call, Call: &fakecloud.Call{
			Verb: verb, Kind: fakecloud.Server, Method: "POST", Path: "/servers", Status: status,
			Faulted: problem != "", Error: problem, Request: body, Reply: json.RawMessage(fmt.Sprintf(`{"code":%d}`, status)),
		}}
	}
	var state *unstructured.Unstructured
	change := func(phase string) trace.Entry {
		c := stored.Change{Key: key, Old: state, New: &unstructured.Unstructured{Object: map[string]any{
			"metadata": map[string]any{"name": text}, "status": map[string]any{"phase": phase, "zone": "a"},
		}}}
		state = c.New
		return trace.Entry{Type: trace.Change, Change: &c, Text: c.What()}
	}
	ready := func(status, reason string) trace.Entry {
		return trace.Entry{Type: trace.Condition, Condition: &object.Condition{Type: "Ready", Status: status, Reason: reason, Message: text}}
	}

	add(trace.Entry{Type: trace.Step, Text: "Given " + text}, change("New"))
	own := fakecloud.Change{Ref: fakecloud.Ref{Kind: fakecloud.PublicIP, ID: "1"}, Resource: fakecloud.Resource{Origin: fakecloud.ByCloud}}
	add(trace.Entry{Type: trace.Resource, Resource: &own, Text: "created"})
	reconcile(trace.Entry{Type: trace.Fault, Text: text}, call(fakecloud.Create, 503, text), ready("False", "Refused"))
	now = time.Minute
	server := fakecloud.Change{Ref: fakecloud.Ref{Kind: fakecloud.Server, ID: "7"}, Name: text}
	reconcile(call(fakecloud.Create, 201, ""), trace.Entry{Type: trace.Resource, Resource: &server, Text: "created"},
		change("Up"), ready("True", "Running"), trace.Entry{Type: trace.Log, Text: text})
	for range 20 {
		reconcile(call(fakecloud.List, 200, ""))
	}
	for now += 10 * time.Minute; now < end; now += 10 * time.Minute {
		reconcile(call(fakecloud.Get, 200, ""))
	}
	now = end
	add(trace.Entry{Type: trace.Step, Text: "Then it is gone"})

	return runner.Outcome{
		Scenario: feature.Scenario{Path: "t.feature", Line: 2, Feature: text, Name: text, Tags: []string{"@" + text}, Steps: []feature.Step{
			{Keyword: "Given", Text: text, Line: 3}, {Keyword: "Then", Text: "it is gone", Line: 4},
		}},
		Status: runner.Failed,
		Result: runner.Result{
			Steps: []runner.StepResult{{Status: runner.Passed}, {Status: runner.Failed}}, Elapsed: end, Trace: recording, Notes: []string{text},
			Failure: &runner.Failure{Step: 1, At: end, Message: text, Details: []runner.Section{{Title: "Evidence", Lines: []string{text}}}},
		},
	}
}

// passing is the same story with a happy end.
func passing(text string) runner.Outcome {
	o := incident(text)
	o.Status, o.Failure, o.Notes, o.Steps[1].Status = runner.Passed, nil, nil, runner.Passed
	return o
}

func writeHTML(t testing.TB, outcomes ...runner.Outcome) (path string) {
	g, path := gomega.NewWithT(t), filepath.Join(t.TempDir(), "report.html")
	reporter := report.HTML(path, nil)
	g.Expect(reporter.Begin(len(outcomes))).To(gomega.Succeed())
	for i, o := range outcomes {
		o.Index = i
		g.Expect(reporter.Report(o)).To(gomega.Succeed())
	}
	g.Expect(reporter.End(runner.Summary{Duration: time.Second})).To(gomega.Succeed())
	return path
}
