package project

import (
	"context"
	"net/netip"
	"slices"

	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

const (
	sshPort     = 22
	tcpProtocol = 6
)

// Source is where SSH may come from: a range without host bits, or the members of a group.
type Source struct {
	Range netip.Prefix
	Group string
}

// AllowSSH makes a group's SSH rules equal to sources, revoking first. It leaves other rules alone.
func (c *Client) AllowSSH(ctx context.Context, groupID string, sources []Source) error {
	list, err := fetch(ctx, c, "list security group rule", func(ctx context.Context) (*iaas.SecurityGroupRuleListResponse, error) {
		return c.iaas.ListSecurityGroupRules(ctx, c.id, c.region, groupID).Execute()
	})
	if err != nil {
		return err
	}
	var present []Source
	for i := range list.Items {
		rule := &list.Items[i]
		if !isSSH(rule) {
			continue
		}
		if source := sourceOf(rule); slices.Contains(sources, source) {
			present = append(present, source)
		} else if err := c.deleteRule(ctx, groupID, rule.GetId()); err != nil {
			return err
		}
	}
	for _, source := range sources {
		if slices.Contains(present, source) {
			continue
		}
		if err := c.createRule(ctx, groupID, source); err != nil {
			return err
		}
		present = append(present, source)
	}
	return nil
}

func isSSH(rule *iaas.SecurityGroupRule) bool {
	ports := rule.GetPortRange()
	tcp := rule.Protocol.GetName() == "tcp" || rule.Protocol.GetNumber() == tcpProtocol
	return rule.Direction == "ingress" && tcp && ports.Min == sshPort && ports.Max == sshPort
}

func sourceOf(rule *iaas.SecurityGroupRule) Source {
	if group := rule.GetRemoteSecurityGroupId(); group != "" {
		return Source{Group: group}
	}
	if rule.GetIpRange() == "" {
		// No range means everyone.
		if rule.GetEthertype() == "IPv6" {
			return Source{Range: netip.PrefixFrom(netip.IPv6Unspecified(), 0)}
		}
		return Source{Range: netip.PrefixFrom(netip.IPv4Unspecified(), 0)}
	}
	prefix, _ := netip.ParsePrefix(rule.GetIpRange()) // One that does not parse matches no source.
	return Source{Range: prefix.Masked()}
}

func (c *Client) createRule(ctx context.Context, groupID string, source Source) error {
	payload := iaas.CreateSecurityGroupRulePayload{
		Direction:             "ingress",
		Protocol:              &iaas.CreateProtocol{String: new("tcp")},
		PortRange:             &iaas.PortRange{Min: sshPort, Max: sshPort},
		RemoteSecurityGroupId: optional(source.Group),
	}
	if source.Range.IsValid() {
		payload.IpRange = new(source.Range.String())
	}
	if source.Range.Addr().Is6() {
		payload.Ethertype = new("IPv6")
	}
	_, err := call(ctx, c, "create security group rule", func(ctx context.Context) (*iaas.SecurityGroupRule, error) {
		return c.iaas.CreateSecurityGroupRule(ctx, c.id, c.region, groupID).CreateSecurityGroupRulePayload(payload).Execute()
	})
	return err
}

func (c *Client) deleteRule(ctx context.Context, groupID, id string) error {
	return cloud.IgnoreNotFound(send(ctx, c, "delete security group rule", func(ctx context.Context) error {
		return c.iaas.DeleteSecurityGroupRule(ctx, c.id, c.region, groupID, id).Execute()
	}))
}
