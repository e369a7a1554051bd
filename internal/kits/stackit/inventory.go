package stackit

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/fakecloud"
	fake "github.com/seatrial/seatrial/fakecloud/stackit"
	"github.com/seatrial/seatrial/internal/capture"
	stackitcloud "github.com/seatrial/seatrial/internal/clouds/stackit"
	"github.com/seatrial/seatrial/operator/stackit"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
)

// lastingReasons are those that follow from the state that an inventory rebuilds.
var lastingReasons = []string{
	"CredentialsInvalid", "NetworkNotFound", "LoadBalancerLost", "BastionNotRunning", "InstanceFailed", "InstanceNotFound", "InstanceNotRunning",
}

// clusterInventory is the inventory of one StackitCluster and its machines.
type clusterInventory struct {
	*capture.Inventory
	cluster  *infrav1.StackitCluster
	machines []*infrav1.StackitMachine
	// region is empty for the fake's default.
	region string
}

// Inventory describes the cloud behind a dump.
func Inventory(s *capture.Inventory) {
	machines := map[client.ObjectKey][]*infrav1.StackitMachine{}
	addresses := map[string][]string{}
	clusterOf := func(o client.Object) client.ObjectKey {
		return client.ObjectKey{Namespace: o.GetNamespace(), Name: s.Cluster(o)}
	}
	allMachines := capture.Objects[infrav1.StackitMachine](s, infrav1.GroupVersion.WithKind("StackitMachine"))
	for _, m := range allMachines {
		machines[clusterOf(m)] = append(machines[clusterOf(m)], m)
		addresses[cloudID(m.Spec.Network.ID)] = append(addresses[cloudID(m.Spec.Network.ID)], address(m, netip.Addr.Is4))
	}
	for _, cluster := range capture.Objects[infrav1.StackitCluster](s, infrav1.GroupVersion.WithKind("StackitCluster")) {
		c := newClusterInventory(s, cluster, machines[clusterOf(cluster)])
		delete(machines, clusterOf(cluster))
		c.account()
		if s.Reason(cluster, "NetworkReady") == "NetworkNotFound" {
			c.withoutNetwork(addresses)
			continue
		}
		addNetwork(s, cluster.Spec.Network, addresses)
		c.loadBalancer(prefixesOf(addresses[cloudID(cluster.Spec.Network.ID)])[0])
		c.bastion()
		for _, m := range c.machines {
			c.machine(m, addresses)
		}
	}
	for _, m := range allMachines {
		if machines[clusterOf(m)] != nil {
			newClusterInventory(s, missingCluster(s, m), nil).machine(m, addresses)
		}
	}
	for _, template := range capture.Objects[infrav1.StackitClusterTemplate](s, infrav1.GroupVersion.WithKind("StackitClusterTemplate")) {
		s.Set(template, "${PROJECT_ID}", "spec", "template", "spec", "projectID")
	}
	for _, template := range capture.Objects[infrav1.StackitMachineTemplate](s, infrav1.GroupVersion.WithKind("StackitMachineTemplate")) {
		provideFor(s, template.Spec.Template.Spec, "", addresses)
	}
}

func newClusterInventory(s *capture.Inventory, cluster *infrav1.StackitCluster, machines []*infrav1.StackitMachine) clusterInventory {
	c := clusterInventory{Inventory: s, cluster: cluster, machines: machines}
	if cluster.Spec.Region != fake.DefaultRegion {
		c.region = cluster.Spec.Region
	}
	return c
}

// missingCluster returns as much as a machine shows of a StackitCluster that is gone, or was not dumped.
func missingCluster(s *capture.Inventory, m *infrav1.StackitMachine) *infrav1.StackitCluster {
	cluster := &infrav1.StackitCluster{}
	cluster.Namespace, cluster.Name = m.Namespace, s.InfrastructureCluster(m)
	cluster.Spec.Region, _, _ = strings.Cut(cmp.Or(m.Status.AvailabilityZone, m.Spec.AvailabilityZone), "-")
	return cluster
}

func (c clusterInventory) machine(m *infrav1.StackitMachine, addresses map[string][]string) {
	provideFor(c.Inventory, m.Spec, c.region, addresses)
	c.server(m)
}

// withoutNetwork rebuilds what it can of a cluster whose network was not found. The fake holds nothing in a network that it lacks.
func (c clusterInventory) withoutNetwork(addresses map[string][]string) {
	const leftOut = "Has nothing in the cloud though it records IDs there, as its network was not found"
	if status := c.cluster.Status; status.APIServerLoadBalancerID != "" || status.Bastion != (infrav1.StackitCluster{}).Status.Bastion {
		c.Differs(leftOut, c.cluster)
	}
	for _, m := range c.machines {
		if cloudID(m.Spec.Network.ID) != cloudID(c.cluster.Spec.Network.ID) {
			c.machine(m, addresses)
		} else if serverID(m) != "" {
			c.Differs(leftOut, m)
		}
	}
}

// account moves the cluster to the fake's only project.
func (c clusterInventory) account() {
	secret := c.cluster.Spec.CredentialsSecretRef
	c.Set(c.cluster, "${PROJECT_ID}", "spec", "projectID")
	c.Authorise(c.cluster, capture.Credentials{
		Secret: client.ObjectKey{Namespace: secret.Namespace, Name: string(secret.Name)}, Entry: stackitcloud.KeyEntry,
		Working: map[string]string{stackitcloud.KeyEntry: "${SERVICE_ACCOUNT_KEY}", "project-id": "${PROJECT_ID}"},
		Invalid: c.Reason(c.cluster, "Ready") == "CredentialsInvalid",
	})
	c.explain(c.cluster)
}

func (c clusterInventory) explain(o client.Object) {
	if slices.Contains(lastingReasons, c.Reason(o, "Ready")) {
		c.Explain(o)
	}
}

// provideFor adds what a machine's spec takes for granted.
func provideFor(s *capture.Inventory, spec infrav1.StackitMachineSpec, region string, addresses map[string][]string) {
	addNetwork(s, spec.Network, addresses)
	s.Offer(fakecloud.Image, cloudID(spec.ImageID))
	s.Offer(fakecloud.KeyPair, string(spec.SSHKeyName))
	for _, id := range spec.SecurityGroups {
		s.Add(capture.Resource{Kind: fakecloud.SecurityGroup, Name: nameAfter("group", id), Fields: capture.Fields{"id": cloudID(id), "region": region}})
	}
}

func addNetwork(s *capture.Inventory, network infrav1.Network, addresses map[string][]string) {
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
		return []netip.Prefix{netip.MustParsePrefix(stackitcloud.SharedPrefix)}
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
func (c clusterInventory) labels(pairs ...string) map[string]string {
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
