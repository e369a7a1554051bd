package vpc

import (
	"context"
	"slices"
	"time"

	"github.com/linode/linodego/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

const pollInterval = 3 * time.Second

// Setup adds the LinodeVPC controller.
func Setup(ctx context.Context, env kind.Environment) error {
	return kind.Standalone[*v1alpha2.LinodeVPC]{
		Name:        "LinodeVPC",
		New:         func() *v1alpha2.LinodeVPC { return &v1alpha2.LinodeVPC{} },
		NewList:     func() client.ObjectList { return &v1alpha2.LinodeVPCList{} },
		ReadyReason: v1alpha2.ReasonVPCReady,
		Credentials: func(v *v1alpha2.LinodeVPC) *corev1.SecretReference { return v.Spec.CredentialsRef },
		Steps:       steps,
	}.Setup(ctx, env)
}

type pass struct {
	*kind.Pass[*v1alpha2.LinodeVPC]
	vpc *linodego.VPC
}

func steps(base *kind.Pass[*v1alpha2.LinodeVPC]) (sync, remove []kind.Step) {
	p := &pass{Pass: base}
	return []kind.Step{p.ensureVPC, p.syncVPC, p.pruneSubnets, p.ensureSubnets, p.checkIPv6}, []kind.Step{p.deleteVPC}
}

func (p *pass) resource() kind.Resource[*v1alpha2.LinodeVPC, linodego.VPC] {
	return kind.Resource[*v1alpha2.LinodeVPC, linodego.VPC]{
		Pass:     p.Pass,
		Noun:     "VPC",
		ID:       ptr.Deref(p.Object.Spec.VPCID, 0),
		Interval: pollInterval,
		IfGone:   "remove spec.vpcID to have a new one created",
		Get:      p.API.VPC,
		Search:   p.API.VPCsLabelled, // A VPC has no tags.
		Mark:     kind.Label(p.Object),
		Identify: func(v *linodego.VPC) (int, bool) { return v.ID, p.owns(v) },
	}
}

func (p *pass) owns(vpc *linodego.VPC) bool { return vpc.Label == kind.Label(p.Object) }

func (p *pass) ensureVPC(ctx context.Context) (outcome phase.Outcome) {
	spec := &p.Object.Spec
	p.vpc, outcome = p.resource().Ensure(ctx, func(ctx context.Context) (*linodego.VPC, error) {
		opts := linodego.VPCCreateOptions{Label: kind.Label(p.Object), Region: spec.Region, Description: spec.Description, IPv6: ipv6Options(spec.IPv6Range)}
		for _, cidr := range spec.IPv4Range {
			opts.IPv4 = append(opts.IPv4, linodego.VPCCreateOptionsIPv4{Range: new(cidr)})
		}
		for _, subnet := range spec.Subnets {
			opts.Subnets = append(opts.Subnets, subnetOptions(subnet))
		}
		return p.API.CreateVPC(ctx, opts)
	})
	if p.vpc == nil {
		return outcome
	}
	spec.VPCID = new(p.vpc.ID)
	if p.vpc.Region != spec.Region {
		return phase.Stuck(v1alpha2.ReasonCreateError, "the VPC %d is in %s, not in %s", p.vpc.ID, p.vpc.Region, spec.Region)
	}
	return outcome
}

func (p *pass) syncVPC(ctx context.Context) phase.Outcome {
	spec := &p.Object.Spec
	var opts linodego.VPCUpdateOptions
	if spec.Description != p.vpc.Description {
		opts.Description = spec.Description
	}
	var have []string
	for _, r := range p.vpc.IPv4 {
		have = append(have, r.Range)
	}
	slices.Sort(have)
	if !slices.Equal(have, slices.Sorted(slices.Values(spec.IPv4Range))) {
		for _, cidr := range spec.IPv4Range {
			opts.IPv4 = append(opts.IPv4, linodego.VPCUpdateOptionsIPv4{Range: new(cidr)})
		}
	}
	if opts.Description != "" || opts.IPv4 != nil {
		updated, err := p.API.UpdateVPC(ctx, p.vpc.ID, opts)
		if err != nil {
			return phase.Fail(v1alpha2.ReasonUpdateError, err)
		}
		p.vpc = updated
	}
	spec.IPv4, spec.IPv6 = ranges(p.vpc.IPv4), ranges(p.vpc.IPv6)
	return phase.Next()
}

func ranges[R linodego.VPCIPv4Range | linodego.VPCIPv6Range](assigned []R) []v1alpha2.Range {
	var converted []v1alpha2.Range
	for _, r := range assigned {
		converted = append(converted, v1alpha2.Range(r))
	}
	return converted
}

func (p *pass) deleteVPC(ctx context.Context) phase.Outcome {
	leave := func(ctx context.Context, vpc *linodego.VPC) phase.Outcome {
		p.vpc = vpc
		p.noteShownSubnets()
		outcome := p.deleteSubnets(ctx, v1alpha2.ReasonDeleteError, func(subnet v1alpha2.Subnet) bool { return subnet.Retain })
		if outcome.OK() && p.Pending().AnyWithin(pendingSubnet, kind.ReadLag) {
			return phase.Wait(p.Poll(pollInterval), phase.Deleting, "waiting for subnets to show up, in case they were created")
		}
		return outcome
	}
	if p.Object.Spec.Retain {
		return p.resource().Delete(ctx, nil, leave)
	}
	return p.resource().Delete(ctx, func(ctx context.Context, vpc *linodego.VPC) phase.Outcome {
		if outcome := p.waitUntilVacant(v1alpha2.ReasonDeleteError, vpc.Subnets...); !outcome.OK() {
			return outcome
		}
		return phase.Check(v1alpha2.ReasonDeleteError, p.API.DeleteVPC(ctx, vpc.ID))
	}, leave)
}
