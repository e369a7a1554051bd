package linode

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

type instanceConfigSpec struct {
	Label       string                   `json:"label"`
	Comments    string                   `json:"comments"`
	Kernel      string                   `json:"kernel"`
	MemoryLimit int                      `json:"memory_limit"`
	RootDevice  string                   `json:"root_device"`
	RunLevel    string                   `json:"run_level"`
	VirtMode    string                   `json:"virt_mode"`
	Helpers     helpers                  `json:"helpers"`
	Devices     map[string]*configDevice `json:"devices"`
}

func usualConfig() instanceConfigSpec {
	return instanceConfigSpec{
		Kernel: "linode/latest-64bit", RootDevice: "/dev/sda", RunLevel: "default", VirtMode: "paravirt",
		Helpers: helpers{Distro: true, ModulesDep: true, UpdateDBDisabled: true, Devtmpfs: true},
		Devices: map[string]*configDevice{},
	}
}

type helpers struct {
	Network          bool `json:"network"`
	Distro           bool `json:"distro"`
	ModulesDep       bool `json:"modules_dep"`
	UpdateDBDisabled bool `json:"updatedb_disabled"`
	Devtmpfs         bool `json:"devtmpfs_automount"`
}

type configDevice struct {
	DiskID int `json:"disk_id"`
	// VolumeID is read only to be refused.
	VolumeID int `json:"volume_id,omitempty"`
}

// instanceConfig is a boot configuration.
type instanceConfig struct {
	ID int `json:"id"`
	instanceConfigSpec
	stamps
}

type instanceConfigReply struct {
	instanceConfig
	Interfaces many[configInterface] `json:"interfaces"`
}

func (i instance) configReply(config instanceConfig) instanceConfigReply {
	reply := instanceConfigReply{instanceConfig: config}
	for _, n := range i.interfacesIn(config) {
		reply.Interfaces = append(reply.Interfaces, configInterface{n.interfaceSettings, i.Status == running})
	}
	return reply
}

func (i instance) interfacesIn(config instanceConfig) []netInterface {
	if holder := i.interfaceConfigID(); holder != nil && *holder == config.ID {
		return i.Interfaces
	}
	return nil
}

// interfaceConfigID returns the config that holds the interfaces, or nil if the instance itself does.
func (i instance) interfaceConfigID() *int {
	if i.InterfaceGeneration != legacyGeneration || len(i.Configs) == 0 {
		return nil
	}
	return new(i.Configs[0].ID)
}

func listInstanceConfigs(r *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	var all []instanceConfigReply
	for _, config := range i.Data.Configs {
		all = append(all, i.Data.configReply(config))
	}
	return paged(r, all, "label", "interfaces")
}

func (a *API) createInstanceConfig(r *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	spec := usualConfig()
	if err := cmp.Or(r.Decode(&spec), i.Data.normaliseConfig(&spec)); err != nil {
		return fakecloud.Reply{}, err
	}
	config := instanceConfig{ID: a.nextID(), instanceConfigSpec: spec, stamps: a.newStamps()}
	i.Data.Configs = append(i.Data.Configs, config)
	return ok(i.Data.configReply(config))
}

func configInPath(r *fakecloud.Request, i *fakecloud.Item[instance]) (*instanceConfig, error) {
	for n, config := range i.Data.Configs {
		if strconv.Itoa(config.ID) == r.PathValue("config") {
			return &i.Data.Configs[n], nil
		}
	}
	return nil, usual(http.StatusNotFound)
}

func getInstanceConfig(r *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	config, err := configInPath(r, i)
	if err != nil {
		return fakecloud.Reply{}, err
	}
	return ok(i.Data.configReply(*config))
}

func (a *API) updateInstanceConfig(r *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	var req struct{ Interfaces []interfaceSettings }
	config, err := configInPath(r, i)
	if err = cmp.Or(err, r.Decode(&req)); err != nil {
		return fakecloud.Reply{}, err
	}
	same := func(wanted interfaceSettings, have netInterface) bool {
		return wanted.Purpose == have.Purpose && wanted.subnet() == have.subnet()
	}
	if req.Interfaces != nil && !slices.EqualFunc(req.Interfaces, i.Data.interfacesIn(*config), same) {
		return fakecloud.Reply{}, fakecloud.Unmodelled("a change to the interfaces of a config")
	}
	if err := update(a, r, &config.instanceConfigSpec, &config.stamps, i.Data.normaliseConfig); err != nil {
		return fakecloud.Reply{}, err
	}
	return ok(i.Data.configReply(*config))
}

func (i instance) normaliseConfig(s *instanceConfigSpec) error {
	maps.DeleteFunc(s.Devices, func(_ string, d *configDevice) bool { return d == nil })
	slots := i.deviceSlots()
	for _, slot := range slices.Sorted(maps.Keys(s.Devices)) {
		if s.Devices[slot].VolumeID != 0 {
			return fakecloud.Unmodelled("volumes, which devices.%s names", slot)
		}
		isOurs := slices.ContainsFunc(i.Disks, func(d disk) bool { return d.ID == s.Devices[slot].DiskID })
		if !slices.Contains(slots, slot) || !isOurs {
			return invalid("devices."+slot, "A device must be one of sda to %s, and name a disk of this Linode", slots[len(slots)-1])
		}
	}
	return cmp.Or(checkLength("label", s.Label, 1, 48),
		oneOf("run_level", s.RunLevel, "default", "single", "binbash"), oneOf("virt_mode", s.VirtMode, "paravirt", "fullvirt"))
}

// deviceSlots returns "sda" and those after it: one for each GB of memory, from 8 to 64.
func (i instance) deviceSlots() []string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	slots := make([]string, min(max(8, i.Specs.Memory>>10), 64))
	for n := range slots {
		slots[n] = "sd"
		if n >= len(letters) {
			slots[n] += string(letters[n/len(letters)-1])
		}
		slots[n] += string(letters[n%len(letters)])
	}
	return slots
}
