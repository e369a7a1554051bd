package instance

import (
	"cmp"
	"context"
	"slices"

	"github.com/linode/linodego/v2"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
)

// swapSize is the size of the swap disk that Linode puts at sdb, in megabytes.
const swapSize = 512

type dataDisk struct {
	*v1alpha2.Disk
	device string
	// slot is the device's place in a boot configuration, counted from sdb.
	slot int
}

func (d dataDisk) label() string { return cmp.Or(d.Label, d.device) }

func dataDisks(spec *v1alpha2.LinodeMachineSpec) []dataDisk {
	all := ptr.Deref(spec.DataDisks, v1alpha2.DataDisks{})
	var disks []dataDisk
	for slot, disk := range []*v1alpha2.Disk{all.SDB, all.SDC, all.SDD, all.SDE, all.SDF, all.SDG, all.SDH} {
		if disk != nil {
			disks = append(disks, dataDisk{Disk: disk, device: "sd" + string(rune('b'+slot)), slot: slot})
		}
	}
	return disks
}

func replacesSwap(spec *v1alpha2.LinodeMachineSpec) bool {
	return spec.DataDisks != nil && spec.DataDisks.SDB != nil
}

func megabytes(disk *v1alpha2.Disk) int { return int(disk.Size.ScaledValue(resource.Mega)) }

// bootSize returns the size of the root disk, or nil to let it fill the plan.
func (p *pass) bootSize(ctx context.Context) (*int, phase.Outcome) {
	disks := dataDisks(p.spec)
	if p.spec.OSDisk == nil && len(disks) == 0 {
		return nil, phase.Next()
	}
	plan, err := p.API.Type(ctx, p.spec.Type)
	if err != nil {
		return nil, phase.Fail(v1alpha2.ReasonCreateError, err)
	}
	if plan == nil {
		return nil, phase.Stuck(v1alpha2.ReasonCreateError, "there is no type %q", p.spec.Type)
	}
	free := plan.Disk
	if !replacesSwap(p.spec) {
		free -= swapSize
	}
	for i, disk := range disks {
		if megabytes(disk.Disk) <= 0 {
			return nil, phase.Stuck(v1alpha2.ReasonCreateError, "spec.dataDisks.%s.size must be positive", disk.device)
		}
		if slices.ContainsFunc(disks[:i], func(other dataDisk) bool { return other.label() == disk.label() }) {
			return nil, phase.Stuck(v1alpha2.ReasonCreateError, "two data disks are labelled %q", disk.label())
		}
		free -= megabytes(disk.Disk)
	}
	size := free
	if p.spec.OSDisk != nil {
		size = megabytes(p.spec.OSDisk)
	}
	if size <= 0 || size > free {
		return nil, phase.Stuck(v1alpha2.ReasonCreateError, "the disks, swap included, must be positive and fit the %d MB of the type %s", plan.Disk, plan.ID)
	}
	return &size, phase.Next()
}

// ensureDisks matches disks by label, so that a lost reply makes no second one.
func (p *pass) ensureDisks(ctx context.Context) phase.Outcome {
	wanted := dataDisks(p.spec)
	if len(wanted) == 0 {
		return phase.Next()
	}
	if !p.awaitsBoot() {
		return phase.Done(v1alpha2.ReasonDisksCreated)
	}
	disks, err := p.API.Disks(ctx, p.instance.ID)
	if err != nil {
		return phase.Fail(v1alpha2.ReasonCreateError, err)
	}
	p.diskIDs = map[string]int{}
	for _, disk := range disks {
		p.diskIDs[disk.Label] = disk.ID
	}
	for _, want := range wanted {
		if p.diskIDs[want.label()] != 0 {
			continue
		}
		disk, err := p.API.CreateDisk(ctx, p.instance.ID, linodego.InstanceDiskCreateOptions{
			Label: want.label(), Size: megabytes(want.Disk), Filesystem: cmp.Or(want.Filesystem, string(linodego.FilesystemExt4)),
		})
		if err != nil {
			return p.unlessBusy(v1alpha2.ReasonCreateError, err)
		}
		p.diskIDs[want.label()] = disk.ID
	}
	return phase.Done(v1alpha2.ReasonDisksCreated)
}

// withDataDisks returns the devices with each data disk in its place.
func (p *pass) withDataDisks(devices linodego.InstanceConfigDeviceMap) linodego.InstanceConfigDeviceMap {
	slots := []**linodego.InstanceConfigDevice{&devices.SDB, &devices.SDC, &devices.SDD, &devices.SDE, &devices.SDF, &devices.SDG, &devices.SDH}
	for _, disk := range dataDisks(p.spec) {
		*slots[disk.slot] = &linodego.InstanceConfigDevice{DiskID: p.diskIDs[disk.label()]}
	}
	return devices
}
