package cluster

import (
	"context"
	"net/netip"
	"slices"
	"strings"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

// syncBackends compares each port with its own nodes. A machine that cannot be added holds up no other.
func (p *pass) syncBackends(ctx context.Context) phase.Outcome {
	var setback phase.Outcome
	for _, port := range p.ports() {
		config := p.configOn(port).ID
		nodes, err := p.API.Nodes(ctx, p.balancer.ID, config)
		if err != nil {
			return phase.Fail(v1alpha2.ReasonUpdateError, err)
		}
		var wanted []string
		for _, m := range p.members {
			ip, ok := m.backendIP(p.network.EnableVPCBackends)
			if !ok {
				continue
			}
			address := netip.AddrPortFrom(ip, uint16(port)).String()
			wanted = append(wanted, address)
			if !m.announced || slices.ContainsFunc(nodes, func(n linodego.NodeBalancerNode) bool { return n.Address == address }) {
				continue
			}
			opts := linodego.NodeBalancerNodeCreateOptions{Label: kind.Label(p.Object), Address: address, Mode: linodego.ModeAccept}
			if inVPC(ip) {
				if outcome := p.needSubnet(ctx); !outcome.OK() {
					setback = outcome
					continue
				}
				opts.SubnetID = p.subnetID
			}
			if err := p.API.CreateNode(ctx, p.balancer.ID, config, opts); err != nil {
				if setback = phase.Fail(v1alpha2.ReasonUpdateError, err); !cloud.Is(err, cloud.Invalid) {
					return setback
				}
			}
		}
		if err := p.removeNodesBut(ctx, config, nodes, wanted); err != nil {
			return phase.Fail(v1alpha2.ReasonUpdateError, err)
		}
	}
	if !setback.OK() {
		return setback
	}
	return p.reportUnreachable()
}

func (p *pass) needSubnet(ctx context.Context) phase.Outcome {
	if p.subnetID != 0 {
		return phase.Next()
	}
	outcome := p.findSubnet(ctx)
	p.Report(v1alpha2.ConditionVPCReady, outcome)
	return outcome
}

// removeNodesBut deletes the cluster's own nodes, except one at each wanted address.
func (p *pass) removeNodesBut(ctx context.Context, config int, nodes []linodego.NodeBalancerNode, wanted []string) error {
	kept := map[string]bool{}
	for _, node := range nodes {
		if node.Label != kind.Label(p.Object) {
			continue
		}
		if slices.Contains(wanted, node.Address) && !kept[node.Address] {
			kept[node.Address] = true
		} else if err := p.API.DeleteNode(ctx, p.balancer.ID, config, node.ID); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) reportUnreachable() phase.Outcome {
	var names []string
	for _, m := range p.members {
		if _, ok := m.backendIP(p.network.EnableVPCBackends); m.announced && !ok {
			names = append(names, m.machine.Name)
		}
	}
	if len(names) == 0 {
		return phase.Next()
	}
	return phase.Stuck(v1alpha2.ReasonUpdateError,
		"the NodeBalancer cannot reach %s: a control plane machine needs privateIP, or the cluster enableVPCBackends", strings.Join(names, ", "))
}
