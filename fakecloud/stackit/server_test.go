package stackit_test

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
	"github.com/seatrial/seatrial/fakecloud/stackit"
)

func TestServerLifeCycle(t *testing.T) {
	f := start(t)
	id := f.addServer()
	f.LastCallWas("create server", "created server web")
	nics := func() []iaas.NIC {
		return ft.OK(f.iaas.ListServerNICs(f.ctx, f.project, region, id).Execute())(t).Items
	}
	ft.Equal(t, len(nics()), 0)
	f.LastCallWas("get server")

	f.Pass(59 * time.Second)
	ft.Equal(t, f.server(id).GetStatus(), "CREATING")
	ft.Equal(t, netip.MustParsePrefix("10.42.0.0/24").Contains(netip.MustParseAddr(nics()[0].GetIpv4())), true)
	f.Pass(time.Second)
	ft.Equal(t, f.server(id).GetStatus(), "ACTIVE")
	ft.Equal(t, f.server(id).GetAvailabilityZone(), "eu01-m")
	ft.Equal(t, f.Only(fakecloud.Server).Running, true)
	ft.Equal(t, f.Only(fakecloud.Server).ProviderID, "stackit://"+id)
	ft.Equal(t, f.Only(fakecloud.Network).Attached, []fakecloud.Ref{f.Only(fakecloud.Server).Ref})
	ft.Equal(t, ft.OK(f.iaas.ListQuotas(f.ctx, f.project, region).Execute())(t).Quotas.Vcpu.Usage, 2)

	ft.NoError(t, f.iaas.DeleteServer(f.ctx, f.project, region, id).Execute())
	f.LastCallWas("delete server", "deleting server web")
	f.Pass(14 * time.Second)
	ft.Equal(t, f.server(id).GetStatus(), "DELETING")
	f.Pass(time.Second)
	refused(t, f.iaas.DeleteServer(f.ctx, f.project, region, id).Execute(), 404)
}

func TestDetailsAndWriteOnlyFields(t *testing.T) {
	f := start(t)
	created := ft.OK(f.createServer(func(p *iaas.CreateServerPayload) {
		p.ImageId, p.UserData, p.KeypairName = nil, new("c2VjcmV0"), new(stackit.DefaultKeyPair)
		p.BootVolume = &iaas.BootVolume{Size: new(int64(50)), Source: &iaas.BootVolumeSource{Type: "image", Id: stackit.SecondImageID}}
	}))(t)
	ft.Contains(t, string(f.LastCall().Request), `"userData":"[redacted]"`)
	ft.Equal(t, created.UserData, nil)
	ft.Equal(t, created.BootVolume.Size, nil)
	ft.Equal(t, created.BootVolume.DeleteOnTermination, new(false))
	ft.Equal(t, f.server(created.GetId()).GetUserData(), "c2VjcmV0")
	ft.Contains(t, string(f.Only(fakecloud.Server).JSON), `"size":50`, `"userData":"c2VjcmV0"`)
}

func TestServerCreateIsValidated(t *testing.T) {
	f := start(t)
	group := f.addGroup("g")
	type payload = iaas.CreateServerPayload
	for want, test := range map[string]struct {
		status int
		edit   func(*payload)
	}{
		"host name":         {400, func(p *payload) { p.Name = "web_1" }},
		"at most 63":        {400, func(p *payload) { p.Name = strings.Repeat("a", 64) }},
		"machine type":      {400, func(p *payload) { p.MachineType = "huge" }},
		"availability zone": {400, func(p *payload) { p.AvailabilityZone = new("eu02-1") }},
		"base64":            {400, func(p *payload) { p.UserData = new("#cloud-config") }},
		"reserved":          {400, func(p *payload) { p.Labels = map[string]any{"stackit-x": "y"} }},
		"label value":       {400, func(p *payload) { p.Labels = map[string]any{"k": "a/b"} }},
		"Duplicate items":   {400, func(p *payload) { p.SecurityGroups = []string{group, group} }},
		"metadata key":      {400, func(p *payload) { p.Metadata = map[string]any{"a/b": "c"} }},
		"one line":          {400, func(p *payload) { p.Metadata = map[string]any{"a": strings.Repeat("b", 256)} }},
		"imageId":           {400, func(p *payload) { p.ImageId = nil }},
		"image 9":           {404, func(p *payload) { p.ImageId = new(unknownID) }},
		"key pair mine":     {404, func(p *payload) { p.KeypairName = new("mine") }},
		"network 9":         {404, func(p *payload) { p.Networking.CreateServerNetworking.NetworkId = new(unknownID) }},
		"security group 9":  {404, func(p *payload) { p.SecurityGroups = []string{group, unknownID} }},
	} {
		refused(t, ft.Err(f.createServer(test.edit)), test.status, want)
		f.LastCallWas("create server")
	}
	ft.NoError(t, f.iaas.DeleteSecurityGroup(f.ctx, f.project, region, group).Execute())

	ft.Equal(t, ft.OK(f.Offer(stackit.Vendor, fakecloud.Image, unknownID))(t), true)
	ft.Equal(t, ft.OK(f.Offer(stackit.Vendor, fakecloud.KeyPair, "mine"))(t), true)
	ft.OK(f.createServer(func(p *payload) { p.ImageId, p.KeypairName = new(unknownID), new("mine") }))(t)
}

func TestListsFollowSelectorAndRegion(t *testing.T) {
	f := start(t)
	for _, role := range []string{"cp", "worker"} {
		ft.OK(f.createServer(func(p *iaas.CreateServerPayload) {
			p.Name, p.Labels = role, map[string]any{"x-k8s.io/cluster": "demo", "role": role}
		}))(t)
	}
	for selector, want := range map[string]int{
		"": 2, "x-k8s.io/cluster=demo": 2, "role=cp,x-k8s.io/cluster=demo": 1, "role=cp,role=worker": 0, "other=": 0,
	} {
		ft.Equal(t, len(ft.OK(f.iaas.ListServers(f.ctx, f.project, region).LabelSelector(selector).Execute())(t).Items), want)
	}
	refused(t, ft.Err(f.iaas.ListServers(f.ctx, f.project, region).LabelSelector("role!=cp").Execute()), 400)
	ft.Equal(t, len(ft.OK(f.iaas.ListServers(f.ctx, f.project, "eu02").Execute())(t).Items), 0)
	ft.Equal(t, len(ft.OK(f.iaas.ListNetworks(f.ctx, f.project, "eu02").Execute())(t).Items), 1)
	ft.Equal(t, ft.OK(f.iaas.ListAvailabilityZones(f.ctx, "eu02").Execute())(t).Items, []string{"eu02-1", "eu02-2", "eu02-m"})
}

func TestAFailedServerStaysFailed(t *testing.T) {
	f := start(t)
	id := f.addServer()
	f.Patch(fakecloud.Server, `{"status": "ERROR", "errorMessage": "No valid host"}`)
	f.Pass(10 * time.Minute)
	ft.Equal(t, f.server(id).GetStatus(), "ERROR")
	ft.Equal(t, f.Only(fakecloud.Server).Running, false)
	f.Patch(fakecloud.Server, `{"status": "ACTIVE"}`)
	ft.Equal(t, len(f.server(id).Nics), 1)
	ft.Equal(t, f.Only(fakecloud.Server).Running, true)
}

func TestAFullNetworkFailsTheServer(t *testing.T) {
	f := start(t)
	f.network = f.api.AddNetwork("tiny", "10.0.0.0/30")
	first, second := f.addServer(), f.addServer()
	f.Pass(time.Minute)
	ft.Equal(t, f.server(first).Nics[0].GetIpv4(), "10.0.0.2")
	ft.Contains(t, f.server(second).GetErrorMessage(), "No IP address")
}

func TestWhatIsValidAndNotModelledNamesItself(t *testing.T) {
	f := start(t)
	type payload = iaas.CreateServerPayload
	for named, edit := range map[string]func(*payload){
		"networking.nicIds": func(p *payload) {
			p.Networking = iaas.CreateServerPayloadAllOfNetworking{CreateServerNetworkingWithNics: &iaas.CreateServerNetworkingWithNics{NicIds: []string{unknownID}}}
		},
		"a volume as bootVolume.source": func(p *payload) {
			p.ImageId, p.BootVolume = nil, &iaas.BootVolume{Source: &iaas.BootVolumeSource{Type: "volume", Id: unknownID}}
		},
		"volumes":             func(p *payload) { p.Volumes = []string{unknownID} },
		"affinityGroup":       func(p *payload) { p.AffinityGroup = new(unknownID) },
		"serviceAccountMails": func(p *payload) { p.ServiceAccountMails = []string{"a@sa.stackit.cloud"} },
	} {
		refused(t, ft.Err(f.createServer(edit)), 501, "does not model", named)
		ft.Equal(t, f.LastCall().Unmodelled, true)
		f.LastCallWas("create server")
	}
}

func TestAServerKeepsItsMetadata(t *testing.T) {
	f := start(t)
	id := ft.OK(f.createServer(func(p *iaas.CreateServerPayload) { p.Metadata = map[string]any{"team: a": "blue", "gone": nil} }))(t).GetId()
	ft.Equal(t, f.server(id).Metadata, map[string]any{"team: a": "blue"})
}

func TestASecurityGroupMayBeGivenByName(t *testing.T) {
	f := start(t)
	byName := func(p *iaas.CreateServerPayload) { p.SecurityGroups = []string{"nodes"} }
	refused(t, ft.Err(f.createServer(byName)), 404, "security group nodes")
	group := f.addGroup("nodes")
	id := ft.OK(f.createServer(byName))(t).GetId()
	f.Pass(time.Minute)
	ft.Equal(t, f.server(id).Nics[0].SecurityGroups, []string{group})
	f.addGroup("nodes")
	refused(t, ft.Err(f.createServer(byName)), 409, "2 security groups")
}
