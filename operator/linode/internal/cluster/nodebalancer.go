package cluster

import (
	"context"
	"net/netip"
	"slices"

	"github.com/linode/linodego/v2"
	"k8s.io/utils/ptr"

	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

func (p *pass) resource() kind.Resource[*v1alpha2.LinodeCluster, linodego.NodeBalancer] {
	return kind.Resource[*v1alpha2.LinodeCluster, linodego.NodeBalancer]{
		Pass:     p.Pass,
		Noun:     "NodeBalancer",
		ID:       ptr.Deref(p.network.NodeBalancerID, 0),
		Interval: pollInterval,
		IfGone:   "a new one would have another address, so none is created while spec.network.nodeBalancerID is set",
		Get:      p.API.NodeBalancer,
		Search:   p.API.NodeBalancersTagged,
		Mark:     kind.OwnerTag(p.Object),
		Identify: func(b *linodego.NodeBalancer) (int, bool) { return b.ID, p.owns(b) },
	}
}

func (p *pass) owns(balancer *linodego.NodeBalancer) bool {
	return kind.Marked(p.Object, ptr.Deref(balancer.Label, ""), balancer.Tags)
}

func (p *pass) ensureNodeBalancer(ctx context.Context) (outcome phase.Outcome) {
	if p.balancer, outcome = p.resource().Find(ctx); !outcome.OK() {
		return outcome
	}
	if p.balancer == nil {
		if host := p.Object.Spec.ControlPlaneEndpoint.Host; isAddress(host) {
			return phase.Stuck(v1alpha2.ReasonCreateError,
				"a new NodeBalancer cannot have the endpoint's address %s: give spec.network.nodeBalancerID, or use the type external", host)
		}
		if p.pastPreflight() {
			// The earlier NodeBalancer is gone, and its successor needs the same subnet and firewall.
			if outcome = p.findSubnet(ctx); outcome.OK() {
				outcome = p.findFirewall(ctx)
			}
			if !outcome.OK() {
				return outcome
			}
		}
		if p.balancer, outcome = p.resource().Create(ctx, p.createNodeBalancer); !outcome.OK() {
			return outcome
		}
	}
	p.network.NodeBalancerID = new(p.balancer.ID)
	if p.balancer.Region != p.Object.Spec.Region {
		return phase.Stuck(v1alpha2.ReasonCreateError, "the NodeBalancer %d is in %s, not in %s", p.balancer.ID, p.balancer.Region, p.Object.Spec.Region)
	}
	if p.firewall != nil && !p.owns(p.balancer) && !slices.ContainsFunc(p.firewall.Entities, p.isBalancer) {
		return phase.Stuck(v1alpha2.ReasonCreateError,
			"the NodeBalancer %d was not made here, so attach the firewall %d to it yourself", p.balancer.ID, p.firewall.ID)
	}
	return phase.Next()
}

func (p *pass) isBalancer(device linodego.FirewallDeviceEntity) bool {
	return device.Type == linodego.FirewallDeviceNodeBalancer && device.ID == p.balancer.ID
}

func (p *pass) createNodeBalancer(ctx context.Context) (*linodego.NodeBalancer, error) {
	opts := linodego.NodeBalancerCreateOptions{
		Label:  new(kind.Label(p.Object)),
		Region: p.Object.Spec.Region,
		Tags:   []string{kind.OwnerTag(p.Object)},
	}
	if p.firewall != nil {
		opts.FirewallID = p.firewall.ID
	}
	if p.network.EnableVPCBackends {
		opts.VPCs = []linodego.NodeBalancerVPCOptions{{SubnetID: p.subnetID, IPv4Range: p.network.NodeBalancerBackendIPv4Range}}
	}
	return p.API.CreateNodeBalancer(ctx, opts)
}

func (p *pass) publishAddress(context.Context) phase.Outcome {
	address, host := ptr.Deref(p.balancer.IPv4, ""), p.Object.Spec.ControlPlaneEndpoint.Host
	if address == "" {
		return phase.Wait(p.Poll(pollInterval), v1alpha2.ReasonProvisioning, "waiting for the NodeBalancer's address")
	}
	if isAddress(host) && host != address && host != ptr.Deref(p.balancer.IPv6, "") {
		return phase.Stuck(v1alpha2.ReasonUpdateError, "the endpoint is %s, but the NodeBalancer %d has the address %s", host, p.balancer.ID, address)
	}
	return p.publish(address)
}

// isAddress tells an IP address from a name, which its owner can point anywhere.
func isAddress(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

func (p *pass) deleteNodeBalancer(ctx context.Context) phase.Outcome {
	return p.resource().Delete(ctx,
		func(ctx context.Context, balancer *linodego.NodeBalancer) phase.Outcome {
			return phase.Check(v1alpha2.ReasonDeleteError, p.API.DeleteNodeBalancer(ctx, balancer.ID))
		},
		p.leaveNodeBalancer)
}

// leaveNodeBalancer takes the cluster's ports and backends off one that stays.
func (p *pass) leaveNodeBalancer(ctx context.Context, balancer *linodego.NodeBalancer) phase.Outcome {
	p.balancer = balancer
	err := p.readConfigs(ctx)
	if err == nil {
		err = p.leavePortsBut(ctx, nil)
	}
	if err == nil && (p.Pending().AnyWithin(pendingPort, kind.ReadLag) || p.Pending().AnyWithin(pendingNode, kind.ReadLag)) {
		return phase.Wait(p.Poll(pollInterval), phase.Deleting, "waiting for ports and backends to show up, in case they were created")
	}
	return phase.Check(v1alpha2.ReasonDeleteError, err)
}
