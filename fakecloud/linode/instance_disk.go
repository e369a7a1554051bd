package linode

import (
	"cmp"

	"github.com/seatrial/seatrial/fakecloud"
)

type diskSpec struct {
	Label      string `json:"label"`
	Size       int    `json:"size"` // MB
	Filesystem string `json:"filesystem"`
}

type disk struct {
	ID int `json:"id"`
	diskSpec
	Status string `json:"status"`
	stamps
}

func listDisks(r *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	return paged(r, i.Data.Disks)
}

func (a *API) createDisk(r *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	var spec diskSpec
	if err := r.Decode(&spec); err != nil {
		return fakecloud.Reply{}, err
	}
	if i.Data.Status != offline && i.Data.Status != running {
		return fakecloud.Reply{}, errBusy
	}
	d, err := a.addDisk(i, spec)
	if err != nil {
		return fakecloud.Reply{}, err
	}
	return ok(d)
}

func (a *API) addDisk(i *fakecloud.Item[instance], spec diskSpec) (disk, error) {
	spec.Filesystem = cmp.Or(spec.Filesystem, "ext4")
	free := i.Data.Specs.Disk
	for _, d := range i.Data.Disks {
		if d.Filesystem != "swap" {
			free -= d.Size
		}
	}
	if spec.Size < 1 || spec.Size > free {
		return disk{}, invalid("size", "Size must be at least 1 MB, and at most the %d MB that are unallocated", free)
	}
	if err := cmp.Or(checkLength("label", spec.Label, 1, 48), oneOf("filesystem", spec.Filesystem, "raw", "swap", "ext3", "ext4", "initrd")); err != nil {
		return disk{}, err
	}
	d := disk{ID: a.nextID(), diskSpec: spec, Status: "ready", stamps: a.newStamps()}
	i.Data.Disks = append(i.Data.Disks, d)
	return d, nil
}
