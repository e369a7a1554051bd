package stackit_test

import (
	"testing"
	"time"

	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

type rulePayload = iaas.CreateSecurityGroupRulePayload

func (f *fixture) allowSSH(group string, edit func(*rulePayload)) (*iaas.SecurityGroupRule, error) {
	payload := rulePayload{Direction: "ingress", Protocol: &iaas.CreateProtocol{String: new("tcp")}, PortRange: &iaas.PortRange{Min: 22, Max: 22}}
	edit(&payload)
	return f.iaas.CreateSecurityGroupRule(f.ctx, f.project, region, group).CreateSecurityGroupRulePayload(payload).Execute()
}

func (f *fixture) deleteGroup(id string) error {
	return f.iaas.DeleteSecurityGroup(f.ctx, f.project, region, id).Execute()
}

func TestRules(t *testing.T) {
	f := start(t)
	group := f.addGroup("ssh")
	ft.Equal(t, len(ft.OK(f.iaas.ListSecurityGroupRules(f.ctx, f.project, region, group).Execute())(t).Items), 2)
	ft.Equal(t, f.Names(fakecloud.SecurityGroupRule), nil) // the default rules are the cloud's

	id := ft.OK(f.allowSSH(group, func(p *rulePayload) { p.IpRange = new("198.51.100.7/24") }))(t).GetId()
	f.LastCallWas("create security group rule",
		"(updated security group ssh)", "created security group rule ingress IPv4 tcp 22-22 198.51.100.0/24")
	rule := ft.OK(f.iaas.GetSecurityGroupRule(f.ctx, f.project, region, group, id).Execute())(t)
	ft.Equal(t, rule.Protocol.GetNumber(), 6)
	ft.Equal(t, len(ft.OK(f.iaas.GetSecurityGroup(f.ctx, f.project, region, group).Execute())(t).Rules), 3)

	refused(t, ft.Err(f.allowSSH(group, func(p *rulePayload) {
		p.IpRange, p.Protocol = new("198.51.100.0/24"), &iaas.CreateProtocol{Int64: new(int64(6))}
	})), 409, "already exists")
	for want, edit := range map[string]func(*rulePayload){
		"direction": func(p *rulePayload) { p.Direction = "in" },
		"portRange": func(p *rulePayload) { p.PortRange.Min = 23 },
		"protocol":  func(p *rulePayload) { p.Protocol.String = new("ssh") },
		"ipRange":   func(p *rulePayload) { p.IpRange = new("2001:db8::/32") },
		"exclude":   func(p *rulePayload) { p.IpRange, p.RemoteSecurityGroupId = new("10.0.0.0/8"), &group },
	} {
		refused(t, ft.Err(f.allowSSH(group, edit)), 400, want)
	}

	refused(t, f.iaas.DeleteSecurityGroupRule(f.ctx, f.project, region, f.addGroup("other"), id).Execute(), 404)
	ft.NoError(t, f.iaas.DeleteSecurityGroupRule(f.ctx, f.project, region, group, id).Execute())
	ft.Equal(t, f.Names(fakecloud.SecurityGroupRule), nil)
}

func TestAGroupThatARuleNamesCannotGo(t *testing.T) {
	f := start(t)
	bastion, nodes := f.addGroup("bastion"), f.addGroup("nodes")
	ft.OK(f.allowSSH(nodes, func(p *rulePayload) { p.RemoteSecurityGroupId, p.Description = &bastion, new("ssh") }))(t)
	refused(t, f.deleteGroup(bastion), 409, nodes)
	ft.NoError(t, f.deleteGroup(nodes))
	f.LastCallWas("delete security group", "removed security group nodes", "(removed security group rule ssh)")
	ft.NoError(t, f.deleteGroup(bastion))
	ft.Equal(t, len(ft.OK(f.iaas.ListSecurityGroups(f.ctx, f.project, region).Execute())(t).Items), 0)
}

func TestAttachingGroups(t *testing.T) {
	f := start(t)
	group, server := f.addGroup("ssh"), f.addServer()
	attach := f.iaas.AddSecurityGroupToServer(f.ctx, f.project, region, server, group).Execute
	detach := f.iaas.RemoveSecurityGroupFromServer(f.ctx, f.project, region, server, group).Execute
	refused(t, attach(), 404, "no port")
	f.Pass(10 * time.Second)
	ft.NoError(t, attach())
	f.LastCallWas("attach security group", "updated security group ssh", "updated server web")
	ft.NoError(t, attach())
	f.LastCallWas("attach security group")
	ft.Equal(t, f.server(server).Nics[0].SecurityGroups, []string{group})

	ft.NoError(t, detach())
	f.LastCallWas("detach security group", "updated security group ssh", "updated server web")
	refused(t, detach(), 404)

	ft.NoError(t, attach())
	ft.NoError(t, f.iaas.DeleteServer(f.ctx, f.project, region, server).Execute())
	refused(t, f.deleteGroup(group), 409, server)
	f.Pass(15 * time.Second)
	ft.NoError(t, f.deleteGroup(group))
}
