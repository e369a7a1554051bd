package linode

import (
	"cmp"
	"reflect"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	provisioning = "provisioning"
	offline      = "offline"
	booting      = "booting"
	running      = "running"
	deleting     = "deleting"

	legacyGeneration = "legacy_config"
	linodeGeneration = "linode"
)

type instanceSpec struct {
	Label string       `json:"label"`
	Group string       `json:"group"`
	Tags  many[string] `json:"tags"`
}

func (s instanceSpec) label() string { return s.Label }

type instanceReply struct {
	ID int `json:"id"`
	instanceSpec
	Status              string       `json:"status"`
	Region              string       `json:"region"`
	Type                string       `json:"type"`
	Image               *string      `json:"image"`
	IPv4                many[string] `json:"ipv4"`
	IPv6                string       `json:"ipv6"`
	Hypervisor          string       `json:"hypervisor"`
	HasUserData         bool         `json:"has_user_data"`
	InterfaceGeneration string       `json:"interface_generation"`
	DiskEncryption      string       `json:"disk_encryption"`
	Specs               specs        `json:"specs"`
	stamps
}

// instance adds, for the inventory, what the API shows on other routes or never.
type instance struct {
	instanceReply
	// Booted means that a boot was asked for, at creation or later.
	Booted          bool                 `json:"booted"`
	Metadata        metadata             `json:"metadata"`
	AuthorizedKeys  many[string]         `json:"authorized_keys"`
	AuthorizedUsers many[string]         `json:"authorized_users"`
	Configs         many[instanceConfig] `json:"configs"`
	Disks           many[disk]           `json:"disks"`
	Interfaces      many[netInterface]   `json:"interfaces"`
}

func (i instance) onTheWire() any { return i.instanceReply }

type metadata struct {
	UserData string `json:"user_data,omitempty"`
}

func (a *API) serveInstances(account fakecloud.Router) {
	const kind, all, path = fakecloud.Server, "/linode/instances", "/linode/instances/{instance}"
	a.instances = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[instance]{
		Summary: func(i *fakecloud.Item[instance]) fakecloud.Summary {
			return fakecloud.Summary{Name: i.Data.Label, Running: i.Data.Status == running, ProviderID: "linode://" + i.ID()}
		},
		Derive: deriveInstance,
		Input:  reflect.TypeFor[instanceRequest](),
		Make:   a.makeInstance,
		Delays: map[fakecloud.Verb]time.Duration{fakecloud.Create: 60 * time.Second, fakecloud.Delete: 0},
	})
	one := a.instanceInPath()
	account.Handle("GET "+all, fakecloud.List, kind, list(a.instances, "id", "label", "tags", "region", "ipv4", "group"))
	account.Handle("POST "+all, fakecloud.Create, kind, create(noDefaults, a.addInstance))
	account.Handle("GET "+path, fakecloud.Get, kind, one.Then(show))
	account.Handle("PUT "+path, fakecloud.Update, kind, one.Then(a.updateInstance))
	account.Handle("DELETE "+path, fakecloud.Delete, kind, one.Then(a.deleteInstance))
	account.Handle("POST "+path+"/boot", fakecloud.Update, kind, one.Then(a.bootInstance))
	account.Handle("GET "+path+"/configs", fakecloud.Get, kind, one.Then(listInstanceConfigs))
	account.Handle("GET "+path+"/configs/{config}", fakecloud.Get, kind, one.Then(getInstanceConfig))
	account.Handle("PUT "+path+"/configs/{config}", fakecloud.Update, kind, one.Then(a.updateInstanceConfig))
	account.Handle("GET "+path+"/disks", fakecloud.Get, kind, one.Then(listDisks))
	account.Handle("POST "+path+"/disks", fakecloud.Update, kind, one.Then(a.createDisk))
	account.Handle("GET "+path+"/ips", fakecloud.Get, kind, one.Then(a.getIPs))
	account.Handle("GET "+path+"/interfaces", fakecloud.Get, kind, one.Then(listInterfaces))
	account.Handle("GET "+path+"/interfaces/{interface}/firewalls", fakecloud.List, fakecloud.Firewall, one.Then(a.listInterfaceFirewalls))
}

func (a *API) instanceInPath() fakecloud.Finder[instance] { return byID(a.instances, "instance") }

func deriveInstance(i *fakecloud.Item[instance]) { i.Data.ID = idOf(i.Entry) }

func (a *API) checkInstance(self *fakecloud.Item[instance], s *instanceSpec) error {
	return cmp.Or(instanceLabel.check(s.Label), checkUnique(a.instances, self, s.Label, "linodes"), checkTags(s.Tags))
}

func (a *API) updateInstance(r *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	return answer(i, update(a, r, &i.Data.instanceSpec, &i.Data.stamps, func(s *instanceSpec) error { return a.checkInstance(i, s) }))
}

func (a *API) deleteInstance(r *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	if !i.IsDeleting() && i.Delay(fakecloud.Delete) > 0 {
		a.move(i, i.Data.Status, deleting)
	}
	return remove(r, i)
}

// move changes the status, unless someone has put the instance in another meanwhile.
func (a *API) move(i *fakecloud.Item[instance], from, to string) {
	if i.Data.Status == from {
		i.Data.Status, i.Data.Updated = to, a.now()
	}
}

// provision spends the first half of the delay on provisioning, and the second on the boot.
func (a *API) provision(i *fakecloud.Item[instance]) {
	delay := i.Delay(fakecloud.Create)
	i.After(fakecloud.Fraction(delay, 2), func() {
		if i.Data.Booted {
			a.move(i, provisioning, booting)
		}
		a.move(i, provisioning, offline)
	})
	i.After(delay, func() { a.move(i, booting, running) })
}

// bootInstance queues the boot of an instance that is still provisioning.
func (a *API) bootInstance(_ *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	switch status := i.Data.Status; {
	case status == running || status == booting:
		return fakecloud.Reply{}, invalid("", "Linode %s already booted.", i.ID())
	case status != provisioning && status != offline:
		return fakecloud.Reply{}, errBusy
	case len(i.Data.Configs) == 0:
		return fakecloud.Reply{}, invalid("config_id", "The Linode has no config to boot")
	case status == offline:
		a.move(i, offline, booting)
		i.After(fakecloud.Fraction(i.Delay(fakecloud.Create), 2), func() { a.move(i, booting, running) })
	}
	i.Data.Booted = true
	return done()
}

var errBusy = invalid("", "Linode busy.")
