package stackit_test

import (
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func (f *fixture) attachIP(server, ip string) error {
	return f.iaas.AddPublicIpToServer(f.ctx, f.project, region, server, ip).Execute()
}

func (f *fixture) interfaceOf(ip string) string {
	return ft.OK(f.iaas.GetPublicIP(f.ctx, f.project, region, ip).Execute())(f.t).GetNetworkInterface()
}

func TestAttachingPublicIPs(t *testing.T) {
	f := start(t)
	server, other, ip := f.addServer(), f.addServer(), f.addPublicIP()
	id := ip.GetId()
	ft.Equal(t, f.Only(fakecloud.PublicIP).Address, ip.GetIp())
	refused(t, f.attachIP(server, id), 404, "no port")
	f.Pass(time.Minute)
	ft.NoError(t, f.attachIP(server, id))
	f.LastCallWas("attach public IP", "updated server web", "updated public IP "+ip.GetIp())
	nic := f.server(server).Nics[0]
	ft.Equal(t, nic.GetPublicIp(), ip.GetIp())
	ft.Equal(t, f.interfaceOf(id), nic.NicId)

	refused(t, f.attachIP(other, id), 409, "in use")
	refused(t, f.attachIP(server, f.addPublicIP().GetId()), 409, "already has")
	refused(t, f.iaas.RemovePublicIpFromServer(f.ctx, f.project, region, other, id).Execute(), 404)
	ft.NoError(t, f.iaas.RemovePublicIpFromServer(f.ctx, f.project, region, server, id).Execute())
	ft.Equal(t, f.interfaceOf(id), "")
	ft.Equal(t, len(ft.OK(f.iaas.ListPublicIPs(f.ctx, f.project, region).Execute())(t).Items), 2)
}

func TestAnAttachmentEndsWithEitherSide(t *testing.T) {
	f := start(t)
	server, ip := f.addServer(), f.addPublicIP().GetId()
	f.Pass(time.Minute)
	ft.NoError(t, f.attachIP(server, ip))
	f.Patch(fakecloud.PublicIP, `{"networkInterface": null}`)
	ft.Equal(t, f.server(server).Nics[0].PublicIp, nil)

	ft.NoError(t, f.attachIP(server, ip))
	ft.NoError(t, f.iaas.DeletePublicIP(f.ctx, f.project, region, ip).Execute())
	ft.Equal(t, f.server(server).Nics[0].PublicIp, nil)

	ip = f.addPublicIP().GetId()
	ft.NoError(t, f.attachIP(server, ip))
	ft.NoError(t, f.Delete(f.Only(fakecloud.Server).Ref))
	ft.Equal(t, f.interfaceOf(ip), "")
	ft.Equal(t, f.Only(fakecloud.PublicIP).Attached, nil)
}
