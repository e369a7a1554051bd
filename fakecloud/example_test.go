package fakecloud_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

type vm struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	State    string `json:"state"`
	Password string `json:"password,omitempty"`
}

// newAcme is a whole fake, for a cloud that has only servers.
func newAcme(cloud *fakecloud.Cloud) *fakecloud.Vendor {
	acme := cloud.AddVendor("Acme")
	var vms *fakecloud.Table[vm]
	add := func(data vm) *fakecloud.Item[vm] {
		data.State = "starting"
		it := vms.Add(acme.UUID("vm"), nil, data)
		it.After(it.Delay(fakecloud.Create), func() { it.Data.State = "up" })
		return it
	}
	vms = fakecloud.NewTable(acme, fakecloud.Server, fakecloud.Behaviour[vm]{
		Summary: func(it *fakecloud.Item[vm]) fakecloud.Summary {
			return fakecloud.Summary{Name: it.Data.Name, Running: it.Data.State == "up"}
		},
		Derive: func(it *fakecloud.Item[vm]) { it.Data.ID = it.ID() },
		Make: func(d fakecloud.Draft) (*fakecloud.Item[vm], error) {
			it := add(vm{Name: d.Name})
			return it, d.Decode(&it.Data)
		},
		Delays: map[fakecloud.Verb]time.Duration{fakecloud.Create: time.Minute, fakecloud.Delete: 10 * time.Second},
	})
	one := fakecloud.Finder[vm](func(r *fakecloud.Request) (*fakecloud.Item[vm], error) {
		if it := vms.Get(r.PathValue("id")); it != nil {
			return it, nil
		}
		return nil, fakecloud.Errorf(http.StatusNotFound, "no such vm")
	})

	api := acme.Serve(fakecloud.Service{
		Refuse:     func(e *fakecloud.Error) fakecloud.Reply { return fakecloud.Text(e.Status, e.Message) },
		SecretKeys: []string{"password"},
	})
	api.Handle("POST /vms", fakecloud.Create, fakecloud.Server, func(r *fakecloud.Request) (fakecloud.Reply, error) {
		var data vm
		if err := r.Decode(&data); err != nil {
			return fakecloud.Reply{}, err
		}
		data.Name = cmp.Or(data.Name, "unnamed")
		return fakecloud.Show(r, add(data))
	})
	api.Handle("GET /vms/{id}", fakecloud.Get, fakecloud.Server, one.Then(fakecloud.Show))
	api.Handle("DELETE /vms/{id}", fakecloud.Delete, fakecloud.Server,
		one.Then(func(_ *fakecloud.Request, it *fakecloud.Item[vm]) (fakecloud.Reply, error) {
			it.BeginDelete()
			return fakecloud.Reply{Status: http.StatusNoContent}, nil
		}))
	return acme
}

// A fake declares tables and routes. Faults, the log and the timeline come with the core.
func Example() {
	now := time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	cloud := fakecloud.New(fakecloud.Options{
		Now:      func() time.Time { return now },
		OnCall:   func(c fakecloud.Call) { fmt.Println(c.Verb, c.Kind, c.Status) },
		OnChange: func(c fakecloud.Change) { fmt.Println(c.What, c.Name, "running:", c.Resource.Running) },
	})
	acme := newAcme(cloud)
	cloud.Inject(fakecloud.Fault{Status: http.StatusServiceUnavailable, Times: 1})

	for range 2 {
		acme.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/vms", strings.NewReader(`{"name": "web"}`)))
	}
	now, _ = cloud.NextChange()
	cloud.Advance()
	// Output:
	// create server 503
	// created web running: false
	// create server 200
	// updated web running: true
}
