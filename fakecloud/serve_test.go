package fakecloud_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestObserversRunInOrderAndMayUseTheCloud(t *testing.T) {
	var f *fixture
	var mu sync.Mutex // to the race detector, a dropped connection orders nothing
	var seen []string
	see := func(event string) {
		mu.Lock()
		defer mu.Unlock()
		seen = append(seen, event)
	}
	caller := fakecloud.Caller{Kind: "Machine", Name: "m"}
	f = start(t, fakecloud.Options{
		OnChange: func(c fakecloud.Change) {
			see(fmt.Sprint(c.What, " of ", len(f.Resources())))
			if c.What == fakecloud.Created {
				_ = f.Delete(c.Ref)
			}
		},
		OnCall: func(c fakecloud.Call) {
			see(fmt.Sprint("call ", len(f.Calls()), " by ", c.Caller.Name))
		},
	})
	f.Caller = caller
	f.Inject(fakecloud.Fault{Effect: fakecloud.DropAfter, OnFire: func() { see("fired") }})
	f.create("web")
	made := f.LastCall().Changes[0].Resource
	ft.Equal(t, made.MadeFor, caller)
	ft.Equal(t, made.Origin, fakecloud.ByCall)
	mu.Lock()
	defer mu.Unlock()
	ft.Equal(t, seen, []string{"created of 1", "call 1 by m", "removed of 0", "fired"})
}

func TestConcurrentCallsAreEachObservedBeforeTheirReply(t *testing.T) {
	var observed sync.Map
	var order []string // unguarded: observers run one at a time
	f := start(t, fakecloud.Options{OnCall: func(c fakecloud.Call) {
		order = append(order, c.Changes[0].Name)
		observed.Store(c.Changes[0].Name, true)
	}})
	var wg sync.WaitGroup
	for i := range 40 {
		wg.Go(func() {
			name := fmt.Sprint("web-", i)
			f.create(name)
			if _, ok := observed.Load(name); !ok {
				t.Errorf("%s was answered before OnCall", name)
			}
			f.Pass(time.Second)
		})
	}
	wg.Wait()
	ft.Equal(t, order, f.Names(fakecloud.Server))
}

func TestAnUnknownRouteIsLoud(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.Inject(fakecloud.Fault{})
	for _, route := range []string{"GET /disks", "PATCH /vms/1", "POST //vms", "POST /vms/", "GET /a/../vms/1"} {
		method, path, _ := strings.Cut(route, " ")
		status, reply := f.send(method, path, "")
		ft.Equal(t, status, http.StatusNotImplemented)
		ft.Contains(t, reply, "Acme", route)
		ft.Equal(t, f.LastCall().UnknownRoute, true)
	}
}

func TestBadBodiesAreRefused(t *testing.T) {
	f := start(t, fakecloud.Options{})
	for body, want := range map[string]string{
		`{"name": `:   "400 Invalid JSON",
		``:            "400 Invalid JSON",
		`{"name": 1}`: "400 name cannot be this number",
		`{"name": "` + strings.Repeat("x", fakecloud.MaxBodyBytes) + `"}`: "413 the request body is over the limit of 1048576 bytes",
	} {
		status, reply := f.send(http.MethodPost, "/vms", body)
		ft.Equal(t, fmt.Sprint(status, " ", reply), want)
	}
	ft.Equal(t, len(f.Resources()), 0)
}

func TestTheLogHoldsNoSecret(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.acme.Do(func() { f.acme.AddSecret("s3cr3t-token") })
	ft.Equal(t, f.Secrets(), []string{"s3cr3t-token"})
	f.send(http.MethodPost, "/vms?t=s3cr3t-token", `{"name": "for s3cr3t-token", "PassWord": "hunter2"}`)
	call := f.LastCall()
	ft.Equal(t, string(call.Request), `{"PassWord":"[redacted]","name":"for [redacted]"}`)
	ft.Contains(t, string(call.Reply), `"password":"[redacted]"`)
	ft.Equal(t, call.Query, "t=[redacted]")

	f.send(http.MethodPost, "/vms", `{"password": "hunter2"`)
	ft.Equal(t, string(f.LastCall().Request), `"22 bytes, not JSON"`)
}

func TestTheSeedFixesIDs(t *testing.T) {
	id := func(seed uint64) string {
		f := start(t, fakecloud.Options{Seed: seed})
		f.create("web")
		return f.Only(fakecloud.Server).ID
	}
	ft.Equal(t, id(1), id(1))
	ft.Equal(t, id(1) == id(2), false)
}

func TestCloseStopsTheListener(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.create("web")
	f.Close()
	ft.Equal(t, f.create("late"), dropped)
	ft.Fails(t, ft.Err(f.acme.URL()), "closed")
	ft.Equal(t, f.Names(fakecloud.Server), []string{"web"})
}

func TestWhichCallsAreWrites(t *testing.T) {
	var writes []fakecloud.Verb
	for _, verb := range fakecloud.Verbs() {
		if (fakecloud.Call{Verb: verb, Kind: fakecloud.Server}).IsWrite() {
			writes = append(writes, verb)
		}
	}
	ft.Equal(t, writes, []fakecloud.Verb{"create", "update", "delete", "attach", "detach"})
	ft.Equal(t, fakecloud.Call{Verb: fakecloud.Create, Kind: fakecloud.Token}.IsWrite(), false)
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		fakecloud.New(fakecloud.Options{}).Close()
	}
}
