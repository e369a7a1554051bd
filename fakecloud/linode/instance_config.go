package linode

import (
	"cmp"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

var devicePattern = regexp.MustCompile(`^sd[a-h]$`)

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

type helpers struct {
	Network          bool `json:"network"`
	Distro           bool `json:"distro"`
	ModulesDep       bool `json:"modules_dep"`
	UpdateDBDisabled bool `json:"updatedb_disabled"`
	Devtmpfs         bool `json:"devtmpfs_automount"`
}

type configDevice struct {
	DiskID int `json:"disk_id"`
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
	if i.InterfaceGeneration == legacyGeneration {
		for _, n := range i.Interfaces {
			reply.Interfaces = append(reply.Interfaces, configInterface{n.interfaceSettings, i.Status == running})
		}
	}
	return reply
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
	return paged(r, all)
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
	if req.Interfaces != nil && !slices.EqualFunc(req.Interfaces, i.Data.Interfaces, same) {
		return fakecloud.Reply{}, fakecloud.Errorf(http.StatusNotImplemented, "the fake Linode API cannot change the interfaces of a config")
	}
	if err := update(a, r, &config.instanceConfigSpec, &config.stamps, i.Data.normaliseConfig); err != nil {
		return fakecloud.Reply{}, err
	}
	return ok(i.Data.configReply(*config))
}

func (i instance) normaliseConfig(s *instanceConfigSpec) error {
	maps.DeleteFunc(s.Devices, func(_ string, d *configDevice) bool { return d == nil })
	for _, slot := range slices.Sorted(maps.Keys(s.Devices)) {
		isOurs := slices.ContainsFunc(i.Disks, func(d disk) bool { return d.ID == s.Devices[slot].DiskID })
		if !devicePattern.MatchString(slot) || !isOurs {
			return invalid("devices."+slot, "A device must be one of sda to sdh, and name a disk of this Linode")
		}
	}
	return cmp.Or(checkLength("label", s.Label, 1, 48),
		oneOf("run_level", s.RunLevel, "default", "single", "binbash"), oneOf("virt_mode", s.VirtMode, "paravirt", "fullvirt"))
}
