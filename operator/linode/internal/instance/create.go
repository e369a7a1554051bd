package instance

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"slices"

	"github.com/linode/linodego/v2"
	"k8s.io/utils/ptr"

	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
	"github.com/seatrial/seatrial/operator/linode/internal/linodeapi"
)

func (p *pass) ensureInstance(ctx context.Context) (outcome phase.Outcome) {
	status := &p.Object.Status
	if p.instance, outcome = p.resource().Find(ctx); !outcome.OK() {
		if outcome.Reason() == v1alpha2.ReasonNotFound {
			status.Addresses, status.InstanceState = nil, ""
		}
		return outcome
	}
	if p.instance == nil {
		opts := p.createOptions()
		if opts.BootSize, outcome = p.bootSize(ctx); !outcome.OK() {
			return outcome
		}
		p.instance, outcome = p.resource().Create(ctx, func(ctx context.Context) (*linodego.Instance, error) {
			return p.API.CreateInstance(ctx, opts)
		})
		if !outcome.OK() {
			return outcome
		}
		status.Tags, status.FirewallID = p.spec.Tags, p.firewallID
	}
	if !p.owns(p.instance) {
		return phase.Stuck(v1alpha2.ReasonCreateError, "spec.providerID names the instance %q, which was not made for this machine", p.instance.Label)
	}
	p.spec.ProviderID = linodeapi.ProviderID(p.instance.ID)
	status.InstanceState = string(p.instance.Status)
	return phase.Done(v1alpha2.ReasonCreated)
}

func (p *pass) createOptions() linodego.InstanceCreateOptions {
	spec := p.spec
	opts := linodego.InstanceCreateOptions{
		Label:               kind.Label(p.Object),
		Region:              spec.Region,
		Type:                spec.Type,
		Image:               p.image(),
		Booted:              new(false),
		Tags:                p.tags(nil),
		Metadata:            &linodego.InstanceMetadataOptions{UserData: base64.StdEncoding.EncodeToString(p.userData)},
		RootPass:            spec.RootPass,
		AuthorizedKeys:      spec.AuthorizedKeys,
		AuthorizedUsers:     spec.AuthorizedUsers,
		BackupsEnabled:      spec.BackupsEnabled,
		PrivateIP:           ptr.Deref(spec.PrivateIP, true),
		FirewallID:          p.firewallID,
		DiskEncryption:      linodego.InstanceDiskEncryption(spec.DiskEncryption),
		InterfaceGeneration: linodego.GenerationLegacyConfig,
		Interfaces:          interfaces(spec.Interfaces, p.subnetID),
	}
	if spec.RootPass == "" && len(spec.AuthorizedKeys) == 0 {
		// Linode wants some way in. This is the one value that must not follow from the seed.
		opts.RootPass = "r-" + rand.Text()
	}
	if replacesSwap(spec) {
		opts.SwapSize = new(0)
	}
	return opts
}

// interfaces returns the spec's interfaces, with one in the subnet unless that is 0.
func interfaces(specs []v1alpha2.Interface, subnetID int) []linodego.InstanceConfigInterfaceCreateOptions {
	var all []linodego.InstanceConfigInterfaceCreateOptions
	isVPC := func(spec v1alpha2.Interface) bool { return spec.Purpose == string(linodego.InterfacePurposeVPC) }
	if subnetID != 0 && !slices.ContainsFunc(specs, isVPC) {
		primary := !slices.ContainsFunc(specs, func(spec v1alpha2.Interface) bool { return spec.Primary })
		specs = append([]v1alpha2.Interface{{Purpose: "vpc", Primary: primary, IPv4: &v1alpha2.VPCIPv4{NAT1To1: "any"}}}, specs...)
	}
	for _, spec := range specs {
		opts := linodego.InstanceConfigInterfaceCreateOptions{
			Purpose:     linodego.ConfigInterfacePurpose(spec.Purpose),
			Primary:     spec.Primary,
			Label:       spec.Label,
			IPAMAddress: spec.IPAMAddress,
			SubnetID:    spec.SubnetID,
			IPRanges:    spec.IPRanges,
		}
		if isVPC(spec) && spec.SubnetID == nil && subnetID != 0 {
			opts.SubnetID = new(subnetID)
		}
		if spec.IPv4 != nil {
			opts.IPv4 = &linodego.VPCIPv4CreateOptions{VPC: spec.IPv4.VPC}
			if spec.IPv4.NAT1To1 != "" {
				opts.IPv4.NAT1To1 = new(spec.IPv4.NAT1To1)
			}
		}
		all = append(all, opts)
	}
	return all
}
