package trace_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

// Users keep traces, so testdata/v1.jsonl may only ever gain fields and types.
func TestTheFileIsVersionOneWithNothingSecretOrVarying(t *testing.T) {
	const uid, password = "0b7f6a52-1c1e-4f4e-9d0a-3a1f6f1d2c3b", "line one\nline two"
	secret := func(version, value string) *unstructured.Unstructured {
		return &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "v1", "kind": "Secret", "data": map[string]any{"key": value},
			"metadata": map[string]any{"name": "s", "uid": uid, "resourceVersion": version},
		}}
	}
	key := object.Key{Kind: "Secret", Namespace: "default", Name: "s"}
	recorded := trace.New("A <b> scenario", 7, func() []string { return []string{password} })
	for _, e := range []*trace.Entry{
		{Type: trace.Step, Actor: trace.Scenario, Text: "Given something"},
		{Type: trace.Change, Actor: trace.Scenario, Object: key, Text: "created", Change: &stored.Change{New: secret("41", "b25l")}},
		{Type: trace.Change, Actor: trace.Operator, Object: key, Site: "garden", Text: "changed", Change: &stored.Change{Old: secret("41", "b25l"), New: secret("42", "dHdv")}},
		{At: 1500 * time.Millisecond, Type: trace.Condition, Actor: trace.Operator, Object: key, Condition: &object.Condition{Type: "Ready", Status: "False", Reason: "R", Message: "m"}},
		{At: time.Hour, Type: trace.Event, Actor: trace.Operator, Object: key, Event: &trace.KubernetesEvent{Type: "Warning", Reason: "R", Message: "m"}},
		{At: time.Hour, Type: trace.Call, Actor: trace.Operator, Object: key, Call: &fakecloud.Call{
			Vendor: "V", Verb: fakecloud.Create, Kind: fakecloud.Server, Method: "POST", Path: "/servers", Status: 500,
			Faulted: true, Error: "no", Request: []byte(`{"tag":"of-` + uid + `"}`), Reply: []byte(`{"id":"11111111-1111-4111-8111-111111111111"}`),
		}},
		{At: time.Hour, Type: trace.Resource, Actor: trace.Cloud, Text: "created", Resource: &fakecloud.Change{Ref: fakecloud.Ref{Vendor: "V", Kind: fakecloud.Server, ID: "1"}, Name: "n"}},
		{At: time.Hour, Type: trace.Log, Actor: trace.Operator, Failed: true, Text: strings.Join([]string{
			password, "http://127.0.0.1:43210/x", "ResourceVersion in precondition (42)", time.Now().UTC().Format(time.RFC3339), "2025-01-01T01:00:00Z",
		}, "; ")},
	} {
		recorded.Add(e)
	}
	var got strings.Builder
	if _, err := recorded.WriteTo(&got); err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile("testdata/v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Error(diff)
	}
}
