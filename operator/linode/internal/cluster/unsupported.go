package cluster

import (
	"context"

	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

const akamaiField = "spec.network.dnsProvider: akamai"

func (p *pass) unsupported() kind.Unsupported {
	return kind.Unsupported{
		"spec.objectStore":     p.Object.Spec.ObjectStore != nil,
		akamaiField:            p.network.DNSProvider == "akamai",
		"spec.network.useVlan": p.network.UseVlan,
	}
}

// recordsAtAkamai reports whether the cluster's load balancer is out of our reach altogether.
func (p *pass) recordsAtAkamai() bool {
	return p.network.LoadBalancerType == v1alpha2.LoadBalancerDNS && p.unsupported()[akamaiField]
}

func (p *pass) refuseUnsupported(context.Context) phase.Outcome {
	// Without a NodeBalancer's IDs in the spec, only Cluster API's copy of the endpoint outlasts a lost status.
	endpoint := p.Object.Spec.ControlPlaneEndpoint
	published := p.network.LoadBalancerType != v1alpha2.LoadBalancerNodeBalancer && endpoint.IsValid() && endpoint == p.Cluster.Spec.ControlPlaneEndpoint
	return p.unsupported().Refuse((p.pastPreflight() || published) && !p.recordsAtAkamai())
}

func (p *pass) refuseDeletion(context.Context) phase.Outcome {
	if host := p.Object.Spec.ControlPlaneEndpoint.Host; host != "" && p.recordsAtAkamai() {
		return kind.RefuseDeletion(akamaiField, "the records of "+host)
	}
	return phase.Next()
}

func (p *pass) warnOfUnsupported(context.Context) phase.Outcome {
	return p.WarnOfUnsupported(p.unsupported())
}
