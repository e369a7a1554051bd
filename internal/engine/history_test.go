package engine

import (
	"fmt"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/trace"
)

func TestTheHistoryOfAFailureSaysEachThingOnce(t *testing.T) {
	const cause = "the volume is still attached"
	entries := []*trace.Entry{
		{Type: trace.Call, Call: &fakecloud.Call{Verb: fakecloud.Create, Kind: fakecloud.Server, Status: 200, Dropped: true}},
		{Type: trace.Call, Call: &fakecloud.Call{Verb: fakecloud.Create, Kind: fakecloud.Server, Status: 200, Dropped: true, Crashed: true}, Source: "cloud/server.go:7"},
		{Type: trace.Log, Failed: true, Text: "ERROR traces export: refused"},
		{Type: trace.Log, Failed: true, Text: "ERROR\tdetaching\t" + `{"error": "` + cause + `"}`},
		{Type: trace.Result, Failed: true, Text: "deleting: " + cause},
	}
	recorded := trace.New("", 1, func() []string { return nil })
	for _, e := range entries {
		e.Actor = trace.Operator
		recorded.Add(e)
	}
	past := history{recorded, func(text string) string { return text }}

	got := fmt.Sprintf("%q", past.brief([]string{"INFO waiting", "ERROR Reconciler error: deleting: " + cause}))
	want := `[{"Last cloud calls" ["0:00:00  create server: 200, but the reply was lost" ` +
		`"0:00:00  create server: 200, but the operator crashed before it saw the reply  at cloud/server.go:7"]} ` +
		`{"Last operator errors" ["0:00:00  deleting: the volume is still attached"]} {"End of the operator's log" ["INFO waiting"]}]`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if whole := fmt.Sprint(past.unabridged()); !strings.Contains(whole, "traces export") {
		t.Errorf("the noise is missing from %s", whole)
	}
}
