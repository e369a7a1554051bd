package linode

import "github.com/seatrial/seatrial/internal/kit"

// samples has each way for a cluster to get its endpoint, other than the fixture's.
func samples() []kit.Sample {
	return []kit.Sample{
		clusterSample("DNS records", `{network: {loadBalancerType: dns, dnsRootDomain: example.com}}`,
			`someone creates a DNS zone "example.com" in the Linode cloud`),
		clusterSample("the user's NodeBalancer", `{network: {nodeBalancerID: ${balancer}}}`,
			`someone creates a load balancer "shared" in the Linode cloud`,
			`I remember "self.id" of the load balancer "shared" in the cloud as "balancer"`),
		clusterSample("an external load balancer", `{network: {loadBalancerType: external}, controlPlaneEndpoint: {host: 192.0.2.1, port: 6443}}`),
	}
}

// clusterSample has a control plane machine, since the endpoint is there to lead to one.
func clusterSample(endpoint, spec string, before ...string) kit.Sample {
	return kit.Sample{
		Name:  "A Linode cluster with " + endpoint,
		Given: append(before, kit.WithDocument(`a ready Linode cluster "demo" with:`, "spec: "+spec), `I add 1 control plane machine to cluster "demo"`),
		Up:    `Machine "demo-cp-0" is ready`,
		Root:  `Cluster "demo"`,
	}
}
