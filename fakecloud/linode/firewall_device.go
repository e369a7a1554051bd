package linode

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	linodeEntity   = "linode"
	balancerEntity = "nodebalancer"
)

// entity is something that a firewall protects.
type entity struct {
	ID    int    `json:"id"`
	Type  string `json:"type"`
	Label string `json:"label"`
	URL   string `json:"url"`
}

// device is the joining of an entity to a firewall.
type device struct {
	ID     int    `json:"id"`
	Entity entity `json:"entity"`
	stamps
}

// protection says which entity and firewall a device joins.
type protection struct{ firewall, entity *fakecloud.Entry }

type firewallIDs struct {
	IDs []int `json:"firewall_ids"`
}

func (a *API) serveFirewallDevices(account fakecloud.Router) {
	const kind, path = fakecloud.Firewall, "/networking/firewalls/{firewall}/devices"
	one := a.firewallInPath()
	account.Handle("GET "+path, fakecloud.Get, kind, one.Then(a.listDevices))
	account.Handle("GET "+path+"/{device}", fakecloud.Get, kind, one.Then(a.getDevice))
	account.Handle("POST "+path, fakecloud.Attach, kind, one.Then(a.createDevice))
	account.Handle("DELETE "+path+"/{device}", fakecloud.Detach, kind, one.Then(a.deleteDevice))
	serveFirewallsOf(a, account, "/linode/instances/{instance}/firewalls", a.instanceInPath())
	serveFirewallsOf(a, account, "/nodebalancers/{nb}/firewalls", a.balancerInPath())
}

func serveFirewallsOf[T any](a *API, account fakecloud.Router, path string, one fakecloud.Finder[T]) {
	list := func(r *fakecloud.Request, it *fakecloud.Item[T]) (fakecloud.Reply, error) {
		return paged(r, fakecloud.Views(a.firewalls.JoinedTo(it.Entry)), firewallFilterKeys...)
	}
	replace := func(r *fakecloud.Request, it *fakecloud.Item[T]) (fakecloud.Reply, error) {
		if _, err := list(r, it); err != nil { // bad paging must not fail the call after its effect
			return fakecloud.Reply{}, err
		}
		if err := a.replaceFirewalls(r, it.Entry); err != nil {
			return fakecloud.Reply{}, err
		}
		return list(r, it)
	}
	account.Handle("GET "+path, fakecloud.List, fakecloud.Firewall, one.Then(list))
	account.Handle("PUT "+path, fakecloud.Attach, fakecloud.Firewall, one.Then(replace)).VerbOf = func(body []byte) fakecloud.Verb {
		var req firewallIDs
		if json.Unmarshal(body, &req) == nil && len(req.IDs) == 0 {
			return fakecloud.Detach
		}
		return fakecloud.Attach
	}
}

func (a *API) replaceFirewalls(r *fakecloud.Request, e *fakecloud.Entry) error {
	var req firewallIDs
	if err := r.Decode(&req); err != nil {
		return err
	}
	if req.IDs == nil || len(req.IDs) > 1 {
		return invalid("firewall_ids", "Must be a list of at most one firewall")
	}
	var wanted *fakecloud.Item[firewall]
	for _, id := range req.IDs {
		wanted = get(a.firewalls, id)
		if wanted == nil {
			return invalid("firewall_ids", "Firewall not found")
		}
		a.joinFirewall(e, wanted)
	}
	for _, f := range a.firewalls.JoinedTo(e) {
		if f != wanted {
			e.Unjoin(f.Entry)
		}
	}
	return nil
}

// protect joins a new resource to the firewall that its request names, if any.
func (a *API) protect(e *fakecloud.Entry, firewallID int) error {
	if firewallID == 0 {
		return nil
	}
	f := get(a.firewalls, firewallID)
	if f == nil {
		return invalid("firewall_id", "Firewall not found")
	}
	a.joinFirewall(e, f)
	return nil
}

// joinFirewall gives each new joining a device ID of its own, and forgets those of past ones.
func (a *API) joinFirewall(e *fakecloud.Entry, f *fakecloud.Item[firewall]) {
	if e.IsJoined(f.Entry) {
		return
	}
	maps.DeleteFunc(a.deviceIDs, func(p protection, _ int) bool {
		return p.entity.IsRemoved() || !p.entity.IsJoined(p.firewall)
	})
	e.Join(f.Entry)
	a.deviceIDs[protection{f.Entry, e}] = a.nextID()
}

func instanceEntity(i *fakecloud.Item[instance]) entity {
	return entity{idOf(i.Entry), linodeEntity, i.Data.Label, "/v4/linode/instances/" + i.ID()}
}

func (a *API) entities(f *fakecloud.Item[firewall]) []entity {
	var all []entity
	for _, i := range a.instances.JoinedTo(f.Entry) {
		all = append(all, instanceEntity(i))
	}
	for _, b := range a.balancers.JoinedTo(f.Entry) {
		all = append(all, entity{idOf(b.Entry), balancerEntity, b.Data.Label, "/v4/nodebalancers/" + b.ID()})
	}
	return all
}

// entry returns nil if the entity does not exist.
func (a *API) entry(e entity) *fakecloud.Entry {
	if i := get(a.instances, e.ID); i != nil && e.Type == linodeEntity {
		return i.Entry
	}
	if b := get(a.balancers, e.ID); b != nil && e.Type == balancerEntity {
		return b.Entry
	}
	return nil
}

func (a *API) addDevice(f *fakecloud.Item[firewall], wanted entity) error {
	if wanted.Type == "linode_interface" {
		return fakecloud.Unmodelled("firewall devices of the type %s", wanted.Type)
	}
	e := a.entry(wanted)
	if e == nil {
		return invalid("id", "No %s has the ID %d", wanted.Type, wanted.ID)
	}
	if len(a.firewalls.JoinedTo(e)) > 0 {
		return invalid("id", "The %s %d already has a firewall", wanted.Type, wanted.ID)
	}
	a.joinFirewall(e, f)
	return nil
}

func (a *API) deviceFor(f *fakecloud.Item[firewall], e entity) device {
	return device{a.deviceIDs[protection{f.Entry, a.entry(e)}], e, f.Data.stamps}
}

func (a *API) devices(f *fakecloud.Item[firewall]) []device {
	var all []device
	for _, e := range a.entities(f) {
		all = append(all, a.deviceFor(f, e))
	}
	return all
}

func (a *API) listDevices(r *fakecloud.Request, f *fakecloud.Item[firewall]) (fakecloud.Reply, error) {
	return paged(r, a.devices(f))
}

func (a *API) getDevice(r *fakecloud.Request, f *fakecloud.Item[firewall]) (fakecloud.Reply, error) {
	return showPart(r, "device", a.devices(f), func(d device) int { return d.ID })
}

func (a *API) createDevice(r *fakecloud.Request, f *fakecloud.Item[firewall]) (fakecloud.Reply, error) {
	var wanted entity
	if err := r.Decode(&wanted); err != nil {
		return fakecloud.Reply{}, err
	}
	if err := a.addDevice(f, wanted); err != nil {
		return fakecloud.Reply{}, err
	}
	all := a.entities(f)
	added := slices.IndexFunc(all, func(e entity) bool { return e.ID == wanted.ID && e.Type == wanted.Type })
	return ok(a.deviceFor(f, all[added]))
}

func (a *API) deleteDevice(r *fakecloud.Request, f *fakecloud.Item[firewall]) (fakecloud.Reply, error) {
	for _, d := range a.devices(f) {
		if strconv.Itoa(d.ID) == r.PathValue("device") {
			f.Unjoin(a.entry(d.Entity))
			return done()
		}
	}
	return fakecloud.Reply{}, usual(http.StatusNotFound)
}
