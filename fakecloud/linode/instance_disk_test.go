package linode_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

// addOfflineInstance leaves 1,000 MB of a Nanode's 25,600 free, beside 512 of swap.
func (f *fixture) addOfflineInstance() int {
	id := ft.OK(f.createInstance(func(o *instanceOptions) { o.Type, o.Booted, o.BootSize = "g6-nanode-1", new(false), new(24088) }))(f.t).ID
	f.Pass(time.Minute)
	return id
}

// createDisk goes round the SDK, which would repeat a call that finds the Linode busy.
func (f *fixture) createDisk(id, size int) string {
	return f.send(http.MethodPost, fmt.Sprintf("/v4/linode/instances/%d/disks", id), fmt.Sprintf(`{"label": "data", "size": %d}`, size)).Body.String()
}

func (f *fixture) diskStatuses(id int) (statuses []linodego.DiskStatus) {
	for _, d := range ft.OK(f.client.ListInstanceDisks(f.ctx, id, nil))(f.t) {
		statuses = append(statuses, d.Status)
	}
	return statuses
}

func TestALinodeIsBusyWhileADiskIsBeingMade(t *testing.T) {
	f := start(t)
	id := f.addOfflineInstance()
	first := ft.OK(f.client.CreateInstanceDisk(f.ctx, id, linodego.InstanceDiskCreateOptions{Label: "first", Size: 100}))(t)
	ft.Equal(t, first.Status, "not ready")
	f.Pass(14 * time.Second)
	ft.Equal(t, f.createDisk(id, 100), `{"errors":[{"reason":"Linode busy."}]}`)
	f.LastCallWas("update server")
	f.Pass(time.Second)
	ft.Equal(t, ft.OK(f.client.GetInstanceDisk(f.ctx, id, first.ID))(t).Status, "ready")
	ft.Contains(t, f.createDisk(id, 100), `"status":"not ready"`)
}

func TestAnImagesDisksAreReadyOnceProvisioned(t *testing.T) {
	f := start(t)
	id := ft.OK(f.createInstance(nil))(t).ID
	ft.Equal(t, f.diskStatuses(id), []linodego.DiskStatus{"not ready", "not ready"})
	f.Pass(30 * time.Second)
	ft.Equal(t, f.diskStatuses(id), []linodego.DiskStatus{"ready", "ready"})
}

func TestSwapCountsAgainstThePlan(t *testing.T) {
	f := start(t)
	id := f.addOfflineInstance()
	ft.Contains(t, f.createDisk(id, 1001), "the 1000 MB that are unallocated")
	ft.Contains(t, f.createDisk(id, 1000), `"size":1000`)

	whole := func(o *instanceOptions) { o.Label, o.Type, o.BootSize = "whole", "g6-nanode-1", new(25600) }
	ft.Fails(t, ft.Err(f.createInstance(whole)), "[400] [boot_size]")
	ft.OK(f.createInstance(func(o *instanceOptions) { whole(o); o.SwapSize = new(0) }))(t)
}

func TestTheNetworkHelperIsOffUnlessAskedFor(t *testing.T) {
	for _, asked := range []*bool{nil, new(true)} {
		f := start(t)
		id := ft.OK(f.createInstance(func(o *instanceOptions) { o.NetworkHelper = asked }))(t).ID
		ft.Equal(t, ft.OK(f.client.ListInstanceConfigs(f.ctx, id, nil))(t)[0].Helpers.Network, asked != nil)
	}
}

func TestALargerTypeHasMoreDeviceSlots(t *testing.T) {
	for plan, fits := range map[string]bool{"g6-standard-4": false, "g6-standard-6": true} {
		f := start(t)
		id := ft.OK(f.createInstance(func(o *instanceOptions) { o.Type = plan }))(t).ID
		config := ft.OK(f.client.ListInstanceConfigs(f.ctx, id, nil))(t)[0]
		body := fmt.Sprintf(`{"devices": {"sdk": {"disk_id": %d}}}`, config.Devices.SDA.DiskID)
		reply := f.send(http.MethodPut, fmt.Sprintf("/v4/linode/instances/%d/configs/%d", id, config.ID), body)
		ft.Equal(t, reply.Code == http.StatusOK, fits)
	}
}

func TestAnInstanceWithoutAnImageBootsFromAConfigMadeForIt(t *testing.T) {
	f := start(t)
	id := ft.OK(f.createInstance(func(o *instanceOptions) { o.Image, o.RootPass = "", "" }))(t).ID
	f.Pass(time.Minute)
	ft.Fails(t, f.boot(id), "[400] [config_id]")
	config := ft.OK(f.client.CreateInstanceConfig(f.ctx, id, linodego.InstanceConfigCreateOptions{Label: "own"}))(t)
	f.LastCallWas("update server", "updated server web")
	ft.Equal(t, config.Kernel, "linode/latest-64bit")
	ft.Fails(t, f.client.BootInstance(f.ctx, id, linodego.InstanceBootOptions{ConfigID: new(1)}), "[400] [config_id]")
	ft.NoError(t, f.client.BootInstance(f.ctx, id, linodego.InstanceBootOptions{ConfigID: &config.ID}))
	f.Pass(30 * time.Second)
	ft.Equal(t, f.Only(fakecloud.Server).Running, true)
}

func TestConfigsAndDisksCanBeFiltered(t *testing.T) {
	f := start(t)
	id := ft.OK(f.createInstance(func(o *instanceOptions) {
		o.Interfaces = []linodego.InstanceConfigInterfaceCreateOptions{{Purpose: "vlan", Label: "storage"}}
	}))(t).ID
	ft.OK(f.client.CreateInstanceConfig(f.ctx, id, linodego.InstanceConfigCreateOptions{Label: "spare"}))(t)
	for filter, want := range map[string]int{`{}`: 2, `{"interfaces": "storage"}`: 1, `{"interfaces": "other"}`: 0, `{"label": "spare"}`: 1} {
		ft.Equal(t, len(ft.OK(f.client.ListInstanceConfigs(f.ctx, id, linodego.NewListOptions(0, filter)))(t)), want)
	}
	ft.Equal(t, ft.OK(f.client.ListInstanceDisks(f.ctx, id, linodego.NewListOptions(0, `{"size": 512}`)))(t)[0].Filesystem, "swap")
}
