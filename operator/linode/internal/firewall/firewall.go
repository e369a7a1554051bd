package firewall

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

// Setup adds the LinodeFirewall controller.
func Setup(ctx context.Context, env kind.Environment) error {
	return kind.Standalone[*v1alpha2.LinodeFirewall]{
		Name:        "LinodeFirewall",
		New:         func() *v1alpha2.LinodeFirewall { return &v1alpha2.LinodeFirewall{} },
		NewList:     func() client.ObjectList { return &v1alpha2.LinodeFirewallList{} },
		ReadyReason: v1alpha2.ReasonFirewallReady,
		Credentials: func(f *v1alpha2.LinodeFirewall) *corev1.SecretReference { return f.Spec.CredentialsRef },
		Steps:       steps,
	}.Setup(ctx, env)
}

type pass struct {
	*kind.Pass[*v1alpha2.LinodeFirewall]
	rules    linodego.FirewallRulesUpdateOptions
	firewall *linodego.Firewall
}

func steps(base *kind.Pass[*v1alpha2.LinodeFirewall]) (sync, remove []kind.Step) {
	p := &pass{Pass: base}
	return []kind.Step{p.refuseUnsupported, p.expandRules, p.ensureFirewall, p.syncRules, p.syncStatus},
		[]kind.Step{p.deleteFirewall, p.warnOfUnsupported}
}

func (p *pass) resource() kind.Resource[*v1alpha2.LinodeFirewall, linodego.Firewall] {
	return kind.Resource[*v1alpha2.LinodeFirewall, linodego.Firewall]{
		Pass:     p.Pass,
		Noun:     "firewall",
		ID:       ptr.Deref(p.Object.Spec.FirewallID, 0),
		Interval: 3 * time.Second,
		IfGone:   "remove spec.firewallID to have a new one created",
		Get:      p.API.Firewall,
		Search:   p.API.FirewallsTagged,
		Mark:     kind.OwnerTag(p.Object),
		Identify: func(f *linodego.Firewall) (int, bool) { return f.ID, kind.Marked(p.Object, f.Label, f.Tags) },
	}
}

func (p *pass) refuseUnsupported(context.Context) phase.Outcome {
	return p.unsupported().Refuse(p.Object.Spec.FirewallID != nil)
}

func (p *pass) warnOfUnsupported(context.Context) phase.Outcome {
	return p.WarnOfUnsupported(p.unsupported())
}

func (p *pass) unsupported() kind.Unsupported {
	spec := &p.Object.Spec
	usesSets := func(rule v1alpha2.FirewallRule) bool { return len(rule.AddressSetRefs) > 0 }
	return kind.Unsupported{
		"spec.inboundRuleRefs":                len(spec.InboundRuleRefs) > 0,
		"spec.outboundRuleRefs":               len(spec.OutboundRuleRefs) > 0,
		"spec.inboundRules[].addressSetRefs":  slices.ContainsFunc(spec.InboundRules, usesSets),
		"spec.outboundRules[].addressSetRefs": slices.ContainsFunc(spec.OutboundRules, usesSets),
	}
}

func (p *pass) expandRules(context.Context) phase.Outcome {
	var err error
	if p.rules, err = expand(&p.Object.Spec); err == nil {
		return phase.Next()
	}
	if p.Object.Spec.FirewallID == nil {
		return phase.Stuck(v1alpha2.ReasonCreateError, "%w", err)
	}
	return phase.Stuck(v1alpha2.ReasonUpdateError, "%w", err)
}

func (p *pass) ensureFirewall(ctx context.Context) (outcome phase.Outcome) {
	p.firewall, outcome = p.resource().Ensure(ctx, func(ctx context.Context) (*linodego.Firewall, error) {
		return p.API.CreateFirewall(ctx, linodego.FirewallCreateOptions{
			Label: kind.Label(p.Object),
			Tags:  []string{kind.OwnerTag(p.Object)},
			Rules: linodego.FirewallRulesCreateOptions(p.rules),
		})
	})
	if p.firewall != nil {
		p.Object.Spec.FirewallID = new(p.firewall.ID)
	}
	return outcome
}

// syncRules leaves the rules alone if some are in objects that we cannot read, since an update replaces them all.
func (p *pass) syncRules(ctx context.Context) phase.Outcome {
	if p.unsupported().String() != "" || sameRules(p.rules, p.firewall.Rules) {
		return phase.Next()
	}
	return phase.Check(v1alpha2.ReasonUpdateError, p.API.SetFirewallRules(ctx, p.firewall.ID, p.rules))
}

func (p *pass) syncStatus(ctx context.Context) phase.Outcome {
	status := linodego.FirewallDisabled
	if p.Object.Spec.Enabled {
		status = linodego.FirewallEnabled
	}
	if p.firewall.Status == status {
		return phase.Next()
	}
	return phase.Check(v1alpha2.ReasonUpdateError, p.API.SetFirewallStatus(ctx, p.firewall.ID, status))
}

func (p *pass) deleteFirewall(ctx context.Context) phase.Outcome {
	return p.resource().Delete(ctx, func(ctx context.Context, firewall *linodego.Firewall) phase.Outcome {
		return phase.Check(v1alpha2.ReasonDeleteError, p.API.DeleteFirewall(ctx, firewall.ID))
	}, nil)
}
