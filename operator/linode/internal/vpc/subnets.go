package vpc

import (
	"context"
	"fmt"
	"slices"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

// pendingSubnet starts a subnet's note among the pending creates; its label follows.
const pendingSubnet = "subnet "

// noteShownSubnets ends the wait for each subnet that the VPC was read with.
func (p *pass) noteShownSubnets() {
	for _, subnet := range p.vpc.Subnets {
		p.Pending().Clear(pendingSubnet + subnet.Label)
	}
}

// ensureSubnets also keeps the ledger, which lists the subnets to delete once they are no longer wanted.
func (p *pass) ensureSubnets(ctx context.Context) phase.Outcome {
	p.noteShownSubnets()
	for i := range p.Object.Spec.Subnets {
		want := &p.Object.Spec.Subnets[i]
		have := match(p.vpc.Subnets, *want)
		if have == nil && len(want.IPv6Range) > 0 && len(p.vpc.IPv6) == 0 {
			continue // checkIPv6 reports it, and a subnet without that range is not what was asked for.
		}
		if want.Retain {
			kind.Subnets.Keep(p.Object, func(label string) bool { return label != want.Label })
		} else if have == nil || p.owns(p.vpc) {
			kind.Subnets.Add(p.Object, want.Label)
		}
		if have == nil {
			err := p.Save(ctx)
			if err == nil {
				err = p.Pending().Around(ctx, pendingSubnet+want.Label, func() (err error) {
					have, err = p.API.CreateSubnet(ctx, p.vpc.ID, subnetOptions(*want))
					return err
				})
			}
			if err != nil {
				return phase.Fail(v1alpha2.ReasonUpdateError, err)
			}
		}
		want.SubnetID, want.IPv6 = have.ID, ranges(have.IPv6)
		if want.IPv4 != "" && want.IPv4 != have.IPv4 {
			return phase.Stuck(v1alpha2.ReasonUpdateError,
				"the subnet %q has the range %s, which Linode cannot change to %s: remove it and add another", have.Label, have.IPv4, want.IPv4)
		}
		if want.Label != have.Label {
			return phase.Stuck(v1alpha2.ReasonUpdateError, "the subnet %d is labelled %q, not %q", have.ID, have.Label, want.Label)
		}
	}
	return phase.Next()
}

// match finds a subnet by ID, or else by label.
func match(subnets []linodego.VPCSubnet, want v1alpha2.Subnet) *linodego.VPCSubnet {
	i := slices.IndexFunc(subnets, func(s linodego.VPCSubnet) bool { return s.ID == want.SubnetID })
	if i < 0 {
		i = slices.IndexFunc(subnets, func(s linodego.VPCSubnet) bool { return s.Label == want.Label })
	}
	if i < 0 {
		return nil
	}
	return &subnets[i]
}

func (p *pass) pruneSubnets(ctx context.Context) phase.Outcome {
	outcome := p.deleteSubnets(ctx, v1alpha2.ReasonUpdateError, func(v1alpha2.Subnet) bool { return true })
	if outcome.OK() {
		kind.Subnets.Keep(p.Object, func(label string) bool {
			mayBeHidden := p.Pending().Within(pendingSubnet+label, kind.ReadLag)
			return mayBeHidden || slices.ContainsFunc(p.Object.Spec.Subnets, func(s v1alpha2.Subnet) bool { return s.Label == label })
		})
	}
	return outcome.AndContinue()
}

// deleteSubnets deletes the subnets that we made, except those of the spec that keep accepts.
func (p *pass) deleteSubnets(ctx context.Context, reason string, keep func(v1alpha2.Subnet) bool) phase.Outcome {
	for _, subnet := range p.vpc.Subnets {
		i := slices.IndexFunc(p.Object.Spec.Subnets, func(s v1alpha2.Subnet) bool { return s.SubnetID == subnet.ID || s.Label == subnet.Label })
		ours := kind.Subnets.Has(p.Object, subnet.Label) || i >= 0 && p.owns(p.vpc)
		if !ours || i >= 0 && keep(p.Object.Spec.Subnets[i]) {
			continue
		}
		if outcome := p.waitUntilVacant(reason, subnet); !outcome.OK() {
			return outcome
		}
		if err := p.API.DeleteSubnet(ctx, p.vpc.ID, subnet.ID); err != nil {
			return phase.Fail(reason, err)
		}
	}
	return phase.Next()
}

// waitUntilVacant names what keeps subnets from being deleted. In the end that counts as a failure, with that reason.
func (p *pass) waitUntilVacant(reason string, subnets ...linodego.VPCSubnet) phase.Outcome {
	var occupants []string
	for _, subnet := range subnets {
		for _, instance := range subnet.Linodes {
			occupants = append(occupants, fmt.Sprintf("instance %d in the subnet %q", instance.ID, subnet.Label))
		}
		for _, balancer := range subnet.Nodebalancers {
			occupants = append(occupants, fmt.Sprintf("NodeBalancer %d in the subnet %q", balancer.ID, subnet.Label))
		}
		for _, database := range subnet.Databases {
			occupants = append(occupants, fmt.Sprintf("database %d in the subnet %q", database.ID, subnet.Label))
		}
	}
	return p.WaitUntilUnused(reason, pollInterval, occupants)
}
