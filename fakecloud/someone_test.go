package fakecloud_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestSomeoneCreatesChangesAndDeletes(t *testing.T) {
	var changes []fakecloud.Change
	f := start(t, fakecloud.Options{OnChange: func(c fakecloud.Change) { changes = append(changes, c) }})
	made := ft.OK(f.Create("Acme", fakecloud.Server, "web", nil))(t)
	ft.Equal(t, made.Running, true)
	ft.Equal(t, made.Origin, fakecloud.BySomeone)

	f.Patch(fakecloud.Server, `{"state": "broken"}`)
	f.Patch(fakecloud.Server, `{"state": "broken"}`)
	_, reply := f.send(http.MethodGet, "/vms/"+made.ID, "")
	ft.Contains(t, reply, `"state":"broken"`)

	ft.NoError(t, f.Delete(made.Ref))
	_, exists := f.Resource(made.Ref)
	ft.Equal(t, exists, false)
	ft.Fails(t, f.Delete(made.Ref), "Acme server "+made.ID, "does not exist")
	ft.Equal(t, ft.Describe(changes), []string{"created server web", "updated server web", "removed server web"})
}

func TestABadCreateLeavesNothing(t *testing.T) {
	f := start(t, fakecloud.Options{OnChange: func(c fakecloud.Change) { t.Errorf("unexpected change: %v", c) }})
	create := func(vendor string, kind fakecloud.Kind, doc string) error {
		return ft.Err(f.Create(vendor, kind, "web", json.RawMessage(doc)))
	}
	ft.Fails(t, create("Other", fakecloud.Server, ""), "no such vendor")
	ft.Fails(t, create("Acme", fakecloud.Subnet, ""), `can be created there are ["server"]`)
	ft.Fails(t, create("Acme", fakecloud.Server, `[1]`), "must be an object")
	ft.Fails(t, create("Acme", fakecloud.Server, `{"stat": "up"}`), `unknown field "stat"`)
	ft.Equal(t, len(f.Resources()), 0)
}

func TestABadChangeChangesNothing(t *testing.T) {
	f := start(t, fakecloud.Options{})
	made := ft.OK(f.Create("Acme", fakecloud.Server, "web", nil))(t)
	for patch, want := range map[string]string{
		`{"stat": "x"}`:             `unknown field "stat"`,
		`{"state": 1}`:              "state",
		`{"state": "x", "id": "y"}`: `works out {"id":`,
		`null`:                      "must be an object",
	} {
		ft.Fails(t, f.Change(made.Ref, json.RawMessage(patch)), want)
		ft.Equal(t, f.Only(fakecloud.Server), made)
	}
}
