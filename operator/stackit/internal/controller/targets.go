package controller

import (
	"cmp"
	"context"
	"net/netip"
	"slices"

	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

const placeholderName = "capi-bootstrap-placeholder"

// reconcileTargets is the pool's only writer, because an update replaces all of it and carries no version.
// Machines learn from status.apiServerTargets when they are in or out.
func (c *clusterPass) reconcileTargets(ctx context.Context) phase.Outcome {
	if c.balancer == nil {
		return phase.Next()
	}
	wanted, err := c.readRoster(ctx, c.Client)
	if err == nil && !sameTargets(c.orPlaceholder(wanted.targets), c.balancer.Targets) {
		wanted, err = c.updateTargets(ctx)
	}
	if err != nil {
		return phase.Fail(loadBalancerTargetError, err).AndContinue()
	}
	c.Object.Status.APIServerTargets = wanted.members
	return phase.Next()
}

// updateTargets reads past the cache, because a stale one must not take an API server out of service.
func (c *clusterPass) updateTargets(ctx context.Context) (roster, error) {
	wanted, err := c.readRoster(ctx, c.Live)
	if err != nil {
		return wanted, err
	}
	kept, err := c.stillServing(ctx, wanted)
	if err != nil {
		return wanted, err
	}
	targets := c.orPlaceholder(slices.Concat(wanted.targets, kept))
	if sameTargets(targets, c.balancer.Targets) {
		return wanted, nil
	}
	return wanted, c.cloud.SetTargets(ctx, *c.balancer, targets)
}

// stillServing returns the pool's targets that no object accounts for, but that lead to a live server of one of
// the cluster's machines. A restore brings objects back one by one, so a missing object proves nothing.
func (c *clusterPass) stillServing(ctx context.Context, known roster) ([]project.Target, error) {
	doubtful := slices.DeleteFunc(slices.Clone(c.balancer.Targets), func(t project.Target) bool {
		return t.Name == placeholderName || known.settledTargets[t.Name] || known.hasIP(t.IP)
	})
	if len(doubtful) == 0 {
		return nil, nil
	}
	servers, err := c.cloud.Servers(ctx, ownedBy(c.Object))
	if err != nil {
		return nil, err
	}
	serving := map[string]bool{}
	for _, server := range servers {
		if name := server.Labels[labelMachine]; name == "" || known.settledServers[name] || server.Dying {
			continue
		}
		for _, address := range internalAddresses(server) {
			serving[address.Address] = true
		}
	}
	return slices.DeleteFunc(doubtful, func(t project.Target) bool { return !serving[t.IP] }), nil
}

func (c *clusterPass) orPlaceholder(targets []project.Target) []project.Target {
	if len(targets) == 0 {
		return placeholder(c.prefixes)
	}
	return targets
}

func sameTargets(a, b []project.Target) bool {
	byIP := func(x, y project.Target) int { return cmp.Compare(x.IP, y.IP) }
	return slices.Equal(slices.SortedFunc(slices.Values(a), byIP), slices.SortedFunc(slices.Values(b), byIP))
}

// placeholder fills a pool that has no machine, as the cloud refuses an empty one.
// It is the tenth address of the first prefix that has one.
func placeholder(prefixes []string) []project.Target {
	target := project.Target{Name: placeholderName, IP: "10.0.0.1"}
	for _, text := range prefixes {
		prefix, err := netip.ParsePrefix(text)
		if err != nil || !prefix.Addr().Is4() {
			continue
		}
		address := prefix.Masked().Addr()
		for range 10 {
			address = address.Next()
		}
		if prefix.Contains(address) {
			target.IP = address.String()
			break
		}
	}
	return []project.Target{target}
}
