package cluster

import (
	"context"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

// pendingNode starts a node's note among the pending creates; its address follows.
const pendingNode = "node "

// syncBackends compares each port with its own nodes. A machine that cannot be added holds up no other.
func (p *pass) syncBackends(ctx context.Context) phase.Outcome {
	var setback phase.Outcome
	for _, port := range p.ports() {
		config := p.configOn(port).ID
		nodes, err := p.readNodes(ctx, config)
		if err != nil {
			return phase.Fail(v1alpha2.ReasonUpdateError, err)
		}
		var wanted []string
		for _, m := range p.members {
			ip, ok := m.backendIP(p.network.EnableVPCBackends)
			if !ok {
				continue
			}
			address := netip.AddrPortFrom(ip, uint16(port))
			wanted = append(wanted, address.String())
			if !m.announced || slices.ContainsFunc(nodes, func(n linodego.NodeBalancerNode) bool { return n.Address == address.String() }) {
				continue
			}
			if outcome := p.addNode(ctx, config, address); !outcome.OK() {
				if cloud.Is(outcome.Err(), cloud.Unauthorized) || cloud.Is(outcome.Err(), cloud.Transient) {
					return outcome // The others would fare no better.
				}
				setback = outcome
			}
		}
		if err := p.removeDeparted(ctx, config, port, nodes, wanted); err != nil {
			return phase.Fail(v1alpha2.ReasonUpdateError, err)
		}
	}
	if !setback.OK() {
		return setback
	}
	p.Pending().ClearFunc(func(resource string) bool {
		// Its machine has left, but the node may yet show up.
		return strings.HasPrefix(resource, pendingNode) && !p.Pending().Within(resource, kind.ReadLag)
	})
	return p.reportUnreachable()
}

func (p *pass) readNodes(ctx context.Context, config int) ([]linodego.NodeBalancerNode, error) {
	nodes, err := p.API.Nodes(ctx, p.balancer.ID, config)
	for _, node := range nodes {
		p.Pending().Clear(pendingNode + node.Address)
	}
	return nodes, err
}

// addNode does not ask again for a node that may only be slow to show up, as Linode may take duplicates.
func (p *pass) addNode(ctx context.Context, config int, address netip.AddrPort) phase.Outcome {
	entry := pendingNode + address.String()
	if !p.Pending().Within(entry, kind.ReadLag) {
		opts := linodego.NodeBalancerNodeCreateOptions{Label: kind.Label(p.Object), Address: address.String(), Mode: linodego.ModeAccept}
		if inVPC(address.Addr()) {
			if outcome := p.needSubnet(ctx); !outcome.OK() {
				return outcome
			}
			opts.SubnetID = p.subnetID
		}
		err := p.Pending().Around(ctx, entry, func() error { return p.API.CreateNode(ctx, p.balancer.ID, config, opts) })
		if err == nil {
			_, err = p.readNodes(ctx, config)
		}
		if err != nil || !p.Pending().Within(entry, kind.ReadLag) {
			return phase.Check(v1alpha2.ReasonUpdateError, err)
		}
	}
	return phase.Wait(p.Poll(pollInterval), v1alpha2.ReasonProvisioning, "waiting for the backend %s to show up", address)
}

func (p *pass) needSubnet(ctx context.Context) phase.Outcome {
	if p.subnetID != 0 {
		return phase.Next()
	}
	outcome := p.findSubnet(ctx)
	p.Report(v1alpha2.ConditionVPCReady, outcome)
	return outcome
}

// removeDeparted is removeNodesBut for a port that is in use, where the nodes of strays stay too.
func (p *pass) removeDeparted(ctx context.Context, config, port int, nodes []linodego.NodeBalancerNode, wanted []string) error {
	suffix := ":" + strconv.Itoa(port)
	var surplus []string
	for _, node := range nodes {
		ip, onPort := strings.CutSuffix(node.Address, suffix)
		if onPort && node.Label == kind.Label(p.Object) && !slices.Contains(wanted, node.Address) {
			surplus = append(surplus, ip)
		}
	}
	spared, err := p.ofStrays(ctx, surplus)
	if err != nil {
		return err
	}
	for _, ip := range spared {
		wanted = append(wanted, ip+suffix)
	}
	return p.removeNodesBut(ctx, config, nodes, wanted)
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
