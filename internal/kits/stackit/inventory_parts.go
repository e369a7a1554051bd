package stackit

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/capture"
	stackitcloud "github.com/seatrial/seatrial/internal/clouds/stackit"
	"github.com/seatrial/seatrial/operator/stackit"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
)

func (c clusterInventory) name(suffix string) string {
	return stackit.CloudName(c.cluster.Name + "-" + suffix)
}

func (c clusterInventory) loadBalancer(network netip.Prefix) {
	spec, reason := c.cluster.Spec, c.Reason(c.cluster, "LoadBalancerReady")
	name, address := c.cluster.Status.APIServerLoadBalancerID, c.cluster.Annotations["infrastructure.cluster.x-k8s.io/load-balancer-address"]
	if _, err := netip.ParseAddr(spec.ControlPlaneEndpoint.Host); err == nil {
		address = cmp.Or(address, spec.ControlPlaneEndpoint.Host)
	}
	// A move drops the status, and leaves the address.
	if spec.APIServerLoadBalancer.Enabled && address != "" && c.cluster.DeletionTimestamp == nil {
		name = cmp.Or(name, c.name("apiserver"))
	}
	if name == "" || reason == "LoadBalancerLost" {
		return
	}
	labels := map[string]string{}
	for key, value := range c.labels() {
		labels[strings.ReplaceAll(key, "/", ".")] = value
	}
	c.Add(capture.Resource{Kind: fakecloud.LoadBalancer, Name: name, For: c.cluster, Unfinished: address == "" && reason == "Provisioning", Fields: capture.Fields{
		"region": c.region, "labels": labels, "externalAddress": address,
		"networks":    []capture.Fields{{"networkId": cloudID(spec.Network.ID), "role": "ROLE_LISTENERS_AND_TARGETS"}},
		"targetPools": []capture.Fields{{"name": "apiserver", "targetPort": 6443, "targets": c.targets(network)}},
	}})
}

func (c clusterInventory) targets(network netip.Prefix) (targets []capture.Fields) {
	for _, m := range c.machines {
		_, controlPlane := m.Labels[clusterv1.MachineControlPlaneLabel]
		ip := address(m, netip.Addr.Is4)
		if ip != "" && (slices.Contains(c.cluster.Status.APIServerTargets, m.Name) || controlPlane && m.Status.Ready) {
			targets = append(targets, capture.Fields{"displayName": stackit.CloudName(m.Name), "ip": ip})
		}
	}
	if len(targets) > 0 {
		return targets
	}
	tenth := network.Addr().As4()
	tenth[3] = 10
	return []capture.Fields{{"displayName": "capi-bootstrap-placeholder", "ip": netip.AddrFrom4(tenth)}}
}

func (c clusterInventory) bastion() {
	spec, status := c.cluster.Spec.Bastion, c.cluster.Status.Bastion
	c.Offer(fakecloud.Image, cloudID(spec.ImageID))
	c.Offer(fakecloud.KeyPair, string(spec.SSHKeyName))
	if ref := spec.CloudInitRef; ref != nil {
		c.Supply(c.cluster, ref.Kind, string(ref.Name), ref.Key)
		// Or the operator would take the stand-in for new content, and replace the bastion.
		c.Set(c.cluster, fmt.Sprintf("%x", sha256.Sum256([]byte(capture.StandIn))), "status", "bastion", "cloudInitHash")
	}
	var rules []capture.Fields
	for _, cidr := range spec.AllowedCIDRs {
		if prefix, err := netip.ParsePrefix(cidr); err == nil {
			rules = append(rules, sshFrom("ipRange", cidr))
			if prefix.Addr().Is6() {
				rules[len(rules)-1]["ethertype"] = "IPv6"
			}
		}
	}
	c.group(status.SecurityGroupID, "bastion-ssh", "bastion", rules...)
	if c.Has(fakecloud.SecurityGroup, status.SecurityGroupID) {
		c.group(status.NodeSecurityGroupID, "node-ssh", "node-ssh", sshFrom("remoteSecurityGroupId", status.SecurityGroupID))
	}

	reason, labels := c.Reason(c.cluster, "BastionReady"), c.labels(stackitcloud.RoleLabel, "bastion")
	unfinished := reason == "Provisioning"
	if status.ServerID != "" {
		c.Add(capture.Resource{Kind: fakecloud.Server, Name: c.name("bastion"), For: c.cluster, Unfinished: unfinished, Fields: capture.Fields{
			"id": status.ServerID, "region": c.region, "labels": labels, "status": map[string]string{"BastionNotRunning": "INACTIVE"}[reason],
			"machineType": spec.MachineType, "imageId": cloudID(spec.ImageID), "keypairName": spec.SSHKeyName,
			"networking": capture.Fields{"networkId": cloudID(c.cluster.Spec.Network.ID)}, "securityGroups": c.existingGroups(status.SecurityGroupID),
		}})
	}
	if status.PublicIPID != "" {
		fields := capture.Fields{"id": status.PublicIPID, "region": c.region, "labels": labels, "ip": status.PublicIP}
		if c.Has(fakecloud.Server, status.ServerID) && !unfinished {
			fields["parent"] = status.ServerID
		}
		c.Add(capture.Resource{Kind: fakecloud.PublicIP, Name: cmp.Or(status.PublicIP, c.name("bastion")), For: c.cluster, Fields: fields})
	}
}

func sshFrom(field, source string) capture.Fields {
	return capture.Fields{"direction": "ingress", "protocol": "tcp", "portRange": capture.Fields{"min": 22, "max": 22}, field: source}
}

func (c clusterInventory) group(id, suffix, role string, rules ...capture.Fields) {
	if id != "" {
		c.Add(capture.Resource{Kind: fakecloud.SecurityGroup, Name: c.name(suffix), For: c.cluster, Fields: capture.Fields{
			"id": id, "region": c.region, "labels": c.labels(stackitcloud.RoleLabel, role), "rules": rules,
		}})
	}
}

func (c clusterInventory) existingGroups(ids ...string) (existing []string) {
	for _, id := range ids {
		if c.Has(fakecloud.SecurityGroup, id) && !slices.Contains(existing, id) {
			existing = append(existing, id)
		}
	}
	return existing
}

func serverID(m *infrav1.StackitMachine) string {
	return strings.ToLower(cmp.Or(m.Status.InstanceID, strings.TrimPrefix(m.Spec.ProviderID, "stackit://")))
}

func (c clusterInventory) server(m *infrav1.StackitMachine) {
	c.explain(m)
	spec, state := m.Spec, m.Status.InstanceState
	id := serverID(m)
	if id == "" || c.Reason(m, "InstanceReady") == "InstanceNotFound" {
		return
	}
	var groups []string
	for _, group := range spec.SecurityGroups {
		groups = append(groups, cloudID(group))
	}
	if m.Status.Ready {
		groups = append(groups, c.cluster.Status.Bastion.NodeSecurityGroupID)
	}
	fields := capture.Fields{
		"id": id, "region": c.region, "labels": c.labels("cluster.x-k8s.io/machine-name", m.Name),
		"machineType": spec.MachineType, "imageId": cloudID(spec.ImageID), "keypairName": spec.SSHKeyName,
		"availabilityZone": m.Status.AvailabilityZone, "networking": capture.Fields{"networkId": cloudID(spec.Network.ID)},
		"securityGroups": c.existingGroups(groups...),
	}
	// A server that was given a passing status would stay in it for ever.
	if !slices.Contains([]string{"ACTIVE", "CREATING", "DELETING"}, state) {
		fields["status"] = state
	}
	if state == "DELETING" {
		c.Differs("Has a server that runs, where the dump's was being deleted", m)
	}
	if ipv4 := address(m, netip.Addr.Is4); ipv4 != "" {
		nic := capture.Fields{"ipv4": ipv4}
		if ipv6 := address(m, netip.Addr.Is6); ipv6 != "" {
			nic["ipv6"] = ipv6
		}
		fields["nics"] = []capture.Fields{nic}
	}
	c.Add(capture.Resource{Kind: fakecloud.Server, Name: stackit.CloudName(m.Name), For: m, Unfinished: state == "CREATING", Fields: fields})
}
