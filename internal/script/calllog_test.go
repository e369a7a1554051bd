package script_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/trace"
)

func TestATallySaysWhatTheListOfCallsWould(t *testing.T) {
	g, r := gomega.NewWithT(t), rand.New(rand.NewPCG(1, 2))
	meant := func(call fakecloud.Call) bool { return call.Caller.Name != "other" }
	for range 50 {
		recorded, log := trace.New("calls", 1, nil), script.CallLog{}
		var want script.Tally
		for position := range 30 {
			call := &fakecloud.Call{
				Verb: []fakecloud.Verb{fakecloud.Get, fakecloud.List, fakecloud.Update}[r.IntN(3)], Status: []int{0, 200, 500}[r.IntN(3)],
				Caller: fakecloud.Caller{Name: []string{"a", "b", "other"}[r.IntN(3)]}, Changes: make([]fakecloud.Change, r.IntN(2)),
			}
			this := script.LoggedCall{Entry: &trace.Entry{Type: trace.Call, Actor: trace.Operator, Call: call}, Position: position}
			recorded.Add(this.Entry)
			if meant(*call) && call.Status != 0 {
				want.Count++
				want.Earliest = slices.Clip(append(want.Earliest, this)[:min(want.Count, 6)])
				if call.IsWrite() && want.FirstWrite.Entry == nil {
					want.FirstWrite = this
				}
				if call.Status == 200 && (!call.IsWrite() || len(call.Changes) > 0) {
					want.LastSuccess = this
				}
				if want.FirstSuccess.Entry == nil {
					want.FirstSuccess = want.LastSuccess
				}
			}
			g.Expect(log.Tally(recorded, meant)).To(gomega.Equal(want))
		}
	}
}
