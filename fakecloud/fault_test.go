package fakecloud_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestFaultsFireWhenTheySay(t *testing.T) {
	onlyGets := func(c fakecloud.Call) bool { return c.Verb == fakecloud.Get }
	for name, test := range map[string]struct {
		faults   []fakecloud.Fault
		statuses []int
		servers  int
	}{
		"always, with 500":  {[]fakecloud.Fault{{}}, []int{500, 500, 500}, 0},
		"twice":             {[]fakecloud.Fault{{Status: 503, Times: 2}}, []int{503, 503, 200}, 1},
		"the second":        {[]fakecloud.Fault{{Skip: 1, Times: 1}}, []int{200, 500, 200}, 2},
		"another call":      {[]fakecloud.Fault{{Match: onlyGets}}, []int{200, 200, 200}, 3},
		"drop before":       {[]fakecloud.Fault{{Effect: fakecloud.DropBefore, Times: 1}}, []int{dropped, 200, 200}, 2},
		"drop after":        {[]fakecloud.Fault{{Effect: fakecloud.DropAfter, Times: 1}}, []int{dropped, 200, 200}, 3},
		"notice":            {[]fakecloud.Fault{{Effect: fakecloud.Notice}}, []int{200, 200, 200}, 3},
		"oldest first":      {[]fakecloud.Fault{{Status: 429, Times: 1}, {Status: 502, Times: 1}}, []int{429, 502, 200}, 1},
		"skips count along": {[]fakecloud.Fault{{Status: 429, Times: 1}, {Skip: 2}}, []int{429, 200, 500}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, fakecloud.Options{})
			for _, fault := range test.faults {
				f.Inject(fault)
			}
			ft.Equal(t, f.createTimes(3), test.statuses)
			ft.Equal(t, len(f.Resources()), test.servers)
			ft.Equal(t, len(f.Calls()), 3)
		})
	}
}

func TestTheLogTellsFaultsApart(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.Inject(fakecloud.Fault{Status: 409, Message: "try ${ATTEMPT}", Times: 2})
	f.Inject(fakecloud.Fault{Status: 502, Times: 1})
	f.Inject(fakecloud.Fault{Effect: fakecloud.DropBefore, Times: 1})
	f.Inject(fakecloud.Fault{Effect: fakecloud.DropAfter, Times: 1})
	f.createTimes(6)
	type outcome struct {
		status           int
		message          string
		faulted, dropped bool
		changes          int
	}
	var got []outcome
	for _, c := range f.Calls() {
		got = append(got, outcome{c.Status, c.Error, c.Faulted, c.Dropped, len(c.Changes)})
	}
	ft.Equal(t, got, []outcome{
		{409, "try 1", true, false, 0}, {409, "try 2", true, false, 0}, {502, "Bad Gateway", true, false, 0},
		{0, "", true, true, 0}, {200, "", true, true, 1}, {200, "", false, false, 1},
	})
}

func TestAFaultEndsAtItsTime(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.Inject(fakecloud.Fault{Until: ft.Start.Add(time.Minute)})
	f.Pass(time.Minute - 1)
	ft.Equal(t, f.create("web"), 500)
	f.Pass(1)
	ft.Equal(t, f.create("web"), 200)
}

func TestRecoverKeepsOnlyLastingFaults(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.Inject(fakecloud.Fault{Status: 503})
	f.Inject(fakecloud.Fault{Status: 502, Times: 1, Lasting: true})
	f.Recover()
	ft.Equal(t, f.createTimes(2), []int{502, 200})
}

func TestACrashCutsTheCallerOff(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.Inject(fakecloud.Fault{Effect: fakecloud.DropAfter, Times: 1, OnFire: func() { f.SetReachable(false) }})
	ft.Equal(t, f.createTimes(2), []int{dropped, dropped})
	ft.Equal(t, len(f.Calls()), 1)
	ft.Equal(t, len(f.Resources()), 1)
	f.SetReachable(true)
	ft.Equal(t, f.create("web"), 200)
}

func TestADroppedGetIsNotReplayed(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.create("web") // would leave a connection to reuse
	f.Inject(fakecloud.Fault{Effect: fakecloud.DropBefore, Times: 1})
	status, _ := f.send(http.MethodGet, "/vms/"+f.Only(fakecloud.Server).ID, "")
	ft.Equal(t, status, dropped)
	ft.Equal(t, len(f.Calls()), 2)
}
