package stackit

import (
	"net/netip"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/fakecloud"
	fake "github.com/seatrial/seatrial/fakecloud/stackit"
	"github.com/seatrial/seatrial/internal/capture"
	"github.com/seatrial/seatrial/operator/stackit"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
)

// lastingReasons are those that follow from the state that a survey rebuilds.
var lastingReasons = []string{
	"CredentialsInvalid", "NetworkNotFound", "LoadBalancerLost", "BastionNotRunning", "InstanceFailed", "InstanceNotFound", "InstanceNotRunning",
}

// clusterSurvey is the survey of one StackitCluster and its machines.
type clusterSurvey struct {
	*capture.Survey
	cluster  *infrav1.StackitCluster
	machines []*infrav1.StackitMachine
	// region is empty for the fake's default.
	region string
}

var _ capture.Surveyor = (*provider)(nil)

// Survey describes the cloud behind a dump.
func (p *provider) Survey(s *capture.Survey) {
	machines := map[client.ObjectKey][]*infrav1.StackitMachine{}
	addresses := map[string][]string{}
	for _, m := range capture.Objects[infrav1.StackitMachine](s, infrav1.GroupVersion.WithKind("StackitMachine")) {
		cluster := client.ObjectKey{Namespace: m.Namespace, Name: s.Cluster(m)}
		machines[cluster] = append(machines[cluster], m)
		addresses[cloudID(m.Spec.Network.ID)] = append(addresses[cloudID(m.Spec.Network.ID)], address(m, netip.Addr.Is4))
	}
	for _, cluster := range capture.Objects[infrav1.StackitCluster](s, infrav1.GroupVersion.WithKind("StackitCluster")) {
		c := clusterSurvey{Survey: s, cluster: cluster, machines: machines[client.ObjectKey{Namespace: cluster.Namespace, Name: s.Cluster(cluster)}]}
		if cluster.Spec.Region != fake.DefaultRegion {
			c.region = cluster.Spec.Region
		}
		c.account()
		if s.Reason(cluster, "NetworkReady") == "NetworkNotFound" {
			continue
		}
		addNetwork(s, cluster.Spec.Network, addresses)
		c.loadBalancer(prefixesOf(addresses[cloudID(cluster.Spec.Network.ID)])[0])
		c.bastion()
		for _, m := range c.machines {
			provideFor(s, m.Spec, c.region, addresses)
			c.server(m)
		}
	}
	for _, template := range capture.Objects[infrav1.StackitClusterTemplate](s, infrav1.GroupVersion.WithKind("StackitClusterTemplate")) {
		s.Set(template, "${PROJECT_ID}", "spec", "template", "spec", "projectID")
	}
	for _, template := range capture.Objects[infrav1.StackitMachineTemplate](s, infrav1.GroupVersion.WithKind("StackitMachineTemplate")) {
		provideFor(s, template.Spec.Template.Spec, "", addresses)
	}
}

// account moves the cluster to the fake's only project.
func (c clusterSurvey) account() {
	secret := c.cluster.Spec.CredentialsSecretRef
	c.Set(c.cluster, "${PROJECT_ID}", "spec", "projectID")
	c.Authorise(c.cluster, capture.Credentials{
		Secret: client.ObjectKey{Namespace: secret.Namespace, Name: string(secret.Name)}, Entry: keyEntry,
		Working: map[string]string{keyEntry: "${SERVICE_ACCOUNT_KEY}", "project-id": "${PROJECT_ID}"},
		Invalid: c.Reason(c.cluster, "Ready") == "CredentialsInvalid",
	})
	c.explain(c.cluster)
}

func (c clusterSurvey) explain(o client.Object) {
	if slices.Contains(lastingReasons, c.Reason(o, "Ready")) {
		c.Explain(o)
	}
}

// provideFor adds what a machine's spec takes for granted.
func provideFor(s *capture.Survey, spec infrav1.StackitMachineSpec, region string, addresses map[string][]string) {
	addNetwork(s, spec.Network, addresses)
	s.Offer(fakecloud.Image, cloudID(spec.ImageID))
	s.Offer(fakecloud.KeyPair, string(spec.SSHKeyName))
	for _, id := range spec.SecurityGroups {
		s.Add(capture.Resource{Kind: fakecloud.SecurityGroup, Name: nameAfter("group", id), Fields: capture.Fields{"id": cloudID(id), "region": region}})
	}
}

func addNetwork(s *capture.Survey, network infrav1.Network, addresses map[string][]string) {
	s.Add(capture.Resource{Kind: fakecloud.Network, Name: nameAfter("network", network.ID), Fields: capture.Fields{
		"id": cloudID(network.ID), "ipv4": capture.Fields{"prefixes": prefixesOf(addresses[cloudID(network.ID)])},
	}})
}

// prefixesOf guesses a network's ranges from the addresses in it. There is at least one.
func prefixesOf(addresses []string) (prefixes []netip.Prefix) {
	for _, text := range addresses {
		ip, err := netip.ParseAddr(text)
		if prefix := netip.PrefixFrom(ip, 24).Masked(); err == nil && !slices.Contains(prefixes, prefix) {
			prefixes = append(prefixes, prefix)
		}
	}
	if len(prefixes) == 0 {
		return []netip.Prefix{netip.MustParsePrefix(sharedPrefix)}
	}
	return prefixes
}

// address returns a machine's first internal address of a family, or "".
func address(m *infrav1.StackitMachine, inFamily func(netip.Addr) bool) string {
	for _, a := range m.Status.Addresses {
		if ip, err := netip.ParseAddr(a.Address); err == nil && inFamily(ip) && a.Type == "InternalIP" {
			return a.Address
		}
	}
	return ""
}

func cloudID(id infrav1.ID) string { return strings.ToLower(string(id)) }

func nameAfter(noun string, id infrav1.ID) string {
	start, _, _ := strings.Cut(cloudID(id), "-")
	return noun + "-" + start
}

// labels returns those by which the operator knows a resource of the cluster, with any pairs added.
func (c clusterSurvey) labels(pairs ...string) map[string]string {
	labels := map[string]string{
		"cluster.x-k8s.io/cluster-name":      stackit.LabelValue(c.cluster.Name),
		"cluster.x-k8s.io/cluster-namespace": c.cluster.Namespace,
		"cluster.x-k8s.io/managed-by":        "cluster-api-provider-stackit",
	}
	for pair := range slices.Chunk(pairs, 2) {
		labels[pair[0]] = stackit.LabelValue(pair[1])
	}
	return labels
}
