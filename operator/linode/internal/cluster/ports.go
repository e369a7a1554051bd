package cluster

import (
	"context"
	"slices"
	"strconv"

	"github.com/linode/linodego/v2"
	"k8s.io/utils/ptr"

	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

// pendingPort starts a port's note among the pending creates; its number follows.
const pendingPort = "port "

// ports returns the API server's port, then the additional ones.
func (p *pass) ports() []int {
	ports := []int{int(p.network.APIServerPort())}
	for _, extra := range p.network.AdditionalPorts {
		ports = append(ports, int(extra.Port))
	}
	return ports
}

func (p *pass) configOn(port int) *linodego.NodeBalancerConfig {
	if i := slices.IndexFunc(p.configs, func(c linodego.NodeBalancerConfig) bool { return c.Port == port }); i >= 0 {
		return &p.configs[i]
	}
	return nil
}

func (p *pass) readConfigs(ctx context.Context) (err error) {
	p.configs, err = p.API.Configs(ctx, p.balancer.ID)
	for _, config := range p.configs {
		p.Pending().Clear(pendingPort + strconv.Itoa(config.Port))
	}
	return err
}

// ensurePorts matches configs by port, so that it never depends on an ID having been stored.
func (p *pass) ensurePorts(ctx context.Context) phase.Outcome {
	reason := v1alpha2.ReasonCreateError
	if p.pastPreflight() {
		reason = v1alpha2.ReasonUpdateError
	}
	if err := p.readConfigs(ctx); err != nil {
		return phase.Fail(reason, err)
	}
	ports := p.ports()
	for _, config := range p.configs {
		if config.ID == ptr.Deref(p.network.APIServerNodeBalancerConfigID, 0) && config.Port != ports[0] {
			return phase.Stuck(reason, "the NodeBalancer config %d listens on port %d, but the API server's port is %d", config.ID, config.Port, ports[0])
		}
	}
	missing := slices.DeleteFunc(slices.Clone(ports), func(port int) bool { return p.configOn(port) != nil })
	if err := p.openPorts(ctx, missing); err != nil {
		return phase.Fail(reason, err)
	}
	p.network.APIServerNodeBalancerConfigID = new(p.configOn(ports[0]).ID)
	for i := range p.network.AdditionalPorts {
		extra := &p.network.AdditionalPorts[i]
		extra.NodeBalancerConfigID = new(p.configOn(int(extra.Port)).ID)
	}
	return phase.Check(reason, p.leavePortsBut(ctx, ports))
}

func (p *pass) openPorts(ctx context.Context, ports []int) error {
	if len(ports) == 0 {
		return nil
	}
	for _, port := range ports {
		kind.Ports.Add(p.Object, strconv.Itoa(port))
	}
	if err := p.Save(ctx); err != nil {
		return err
	}
	for _, port := range ports {
		if err := p.openPort(ctx, port); err != nil {
			return err
		}
	}
	return nil
}

// openPort notes the create only on the user's NodeBalancer. The cluster's own takes its ports along, whether reads show them or not.
func (p *pass) openPort(ctx context.Context, port int) error {
	create := func() error {
		config, err := p.API.CreateConfig(ctx, p.balancer.ID, port)
		if err == nil {
			p.configs = append(p.configs, *config)
		}
		return err
	}
	if p.owns(p.balancer) {
		return create()
	}
	return p.Pending().Around(ctx, pendingPort+strconv.Itoa(port), create)
}

// leavePortsBut takes the cluster's backends off every other port, and closes those that it opened and nobody else uses.
func (p *pass) leavePortsBut(ctx context.Context, keep []int) error {
	for _, config := range p.configs {
		if slices.Contains(keep, config.Port) {
			continue
		}
		nodes, err := p.readNodes(ctx, config.ID)
		if err != nil {
			return err
		}
		shared := slices.ContainsFunc(nodes, func(n linodego.NodeBalancerNode) bool { return n.Label != kind.Label(p.Object) })
		if kind.Ports.Has(p.Object, strconv.Itoa(config.Port)) && !shared {
			err = p.API.DeleteConfig(ctx, p.balancer.ID, config.ID)
		} else {
			err = p.removeNodesBut(ctx, config.ID, nodes, nil)
		}
		if err != nil {
			return err
		}
	}
	kind.Ports.Keep(p.Object, func(entry string) bool {
		mayBeHidden := p.Pending().Within(pendingPort+entry, kind.ReadLag)
		return mayBeHidden || slices.ContainsFunc(keep, func(port int) bool { return strconv.Itoa(port) == entry })
	})
	return nil
}
