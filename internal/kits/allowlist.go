package kits

import (
	"maps"

	"github.com/seatrial/seatrial/internal/capture"
)

// AllowList returns the text of a dump that our controllers need, and that a captured scenario may therefore hold.
// When a controller comes to read another text field, label or annotation, it belongs here, with the narrowest shape that fits.
func AllowList() capture.AllowList {
	fields := map[string]capture.Shapes{}
	for _, family := range []map[string]capture.Shapes{stackitFields(), linodeFields(), openShiftFields(), gardenerFields(), clusterStackFields()} {
		maps.Copy(fields, family)
	}
	return capture.AllowList{
		Fields: fields,
		Labels: capture.Shapes{"clusterstack.x-k8s.io/instance": capture.Word},
		Annotations: capture.Shapes{
			"infrastructure.cluster.x-k8s.io/infrastructure-cluster":        capture.Name,
			"infrastructure.cluster.x-k8s.io/load-balancer-address":         capture.Address,
			"linode.infrastructure.cluster.x-k8s.io/created-ports":          capture.ListOf(" ", capture.Amount),
			"linode.infrastructure.cluster.x-k8s.io/created-records":        capture.ListOf(" ", capture.Address),
			"linode.infrastructure.cluster.x-k8s.io/created-subnets":        capture.ListOf(" ", subnetLabel),
			"linode.infrastructure.cluster.x-k8s.io/created-bucket":         capture.Name,
			"linode.infrastructure.cluster.x-k8s.io/created-bootstrap-data": capture.ListOf(" ", capture.ListOf("/", capture.Name)),
			"linode.infrastructure.cluster.x-k8s.io/deleted-bootstrap-data": capture.ListOf(" ", capture.ListOf("/", capture.Name)),
			"linode.infrastructure.cluster.x-k8s.io/vlan-address":           capture.ListOf(" ", capture.Either(capture.Address, capture.Name)),
		},
		Finalizers: []string{
			"stackitcluster" + infrastructure, "stackitmachine" + infrastructure,
			"linodecluster" + infrastructure, "linodemachine" + infrastructure, "linodevpc" + infrastructure, "linodefirewall" + infrastructure,
			"linodeplacementgroup" + infrastructure, "linodeobjectstoragebucket" + infrastructure, "linodeobjectstoragekey" + infrastructure,
			"infrastructure.cluster.x-k8s.io/v1alpha2", "clusterstackrelease.clusterstack.x-k8s.io",
		},
	}
}

const infrastructure = ".infrastructure.cluster.x-k8s.io"

var (
	subnetLabel = capture.Matching(`[A-Za-z0-9]{1,20}(?:-[A-Za-z0-9]{1,20})*`)
	// pendingCreate is how the operator names what it has asked a cloud for.
	pendingCreate = capture.ListOf(" ", capture.Matching(
		`bastion|server|node|security|group|load|balancer|public|IP|DNS|records|instance|VPC|firewall|NodeBalancer|placement|bucket|access|key|port|\d{1,5}|subnet|\(refused\)|\(taken\)|[\d.]{7,15}:\d{1,5}`))
)

func stackitFields() map[string]capture.Shapes {
	// A key pair is a resource with a name, by which the fake's catalogue offers it.
	keyPair := capture.Matching(`[A-Za-z0-9]{1,15}(?:[-_.@][A-Za-z0-9]{1,15}){0,7}`)
	return map[string]capture.Shapes{
		"StackitCluster" + infrastructure: {
			"spec.projectID": capture.UUID, "spec.region": capture.Slug, "spec.network.id": capture.UUID,
			"spec.bastion.allowedCIDRs": capture.Address, "spec.bastion.cloudInitRef.key": capture.DataKey,
			"spec.bastion.imageID": capture.UUID, "spec.bastion.machineType": capture.Slug, "spec.bastion.sshKeyName": keyPair,
			"spec.bastion.rootVolume.performanceClass": capture.Slug,

			"status.apiServerEndpoint.host": capture.Host, "status.apiServerLoadBalancerID": capture.Name, "status.apiServerTargets": capture.Name,
			"status.bastion.serverID": capture.UUID, "status.bastion.publicIPID": capture.UUID, "status.bastion.publicIP": capture.Address,
			"status.bastion.securityGroupID": capture.UUID, "status.bastion.nodeSecurityGroupID": capture.UUID,
			"status.pendingCreates.resource": pendingCreate,
			// The inventory puts in the hash of the stand-in. That of the real cloud-init would let a reader check a guess at it.
			"status.bastion.cloudInitHash": capture.Opaque,
		},
		"StackitMachine" + infrastructure: {
			"spec.providerID": capture.ProviderID, "spec.imageID": capture.UUID, "spec.machineType": capture.Slug, "spec.availabilityZone": capture.Slug,
			"spec.network.id": capture.UUID, "spec.securityGroups": capture.UUID, "spec.sshKeyName": keyPair, "spec.rootVolume.performanceClass": capture.Slug,

			"status.providerID": capture.ProviderID, "status.instanceID": capture.UUID, "status.availabilityZone": capture.Slug,
			"status.instanceState": capture.Matching(`[A-Z]{1,14}(?:[-_][A-Z]{1,14})?`), "status.pendingCreates.resource": pendingCreate,
		},
	}
}

func linodeFields() map[string]capture.Shapes {
	machine := capture.Shapes{
		"spec.providerID": capture.ProviderID, "spec.region": capture.Slug, "spec.type": capture.Slug, "spec.image": capture.Slug,
		"spec.configuration.kernel": capture.Slug, "spec.tags": capture.Opaque, "spec.group": capture.Opaque,
		"spec.osDisk.size": capture.Amount, "spec.osDisk.label": capture.Opaque,
		"spec.interfaces.label": capture.Opaque, "spec.interfaces.ipamAddress": capture.Address, "spec.interfaces.ipRanges": capture.Address,
		"spec.interfaces.ipv4.vpc": capture.Address, "spec.interfaces.ipv4.nat1to1": capture.Either(capture.Address, capture.Matching(`any`)),

		"status.instanceState": capture.Word, "status.tags": capture.Opaque, "status.pendingCreates.resource": pendingCreate,
	}
	for _, device := range []string{"sdb", "sdc", "sdd", "sde", "sdf", "sdg", "sdh"} {
		machine["spec.dataDisks."+device+".size"] = capture.Amount
		machine["spec.dataDisks."+device+".label"] = capture.Opaque
	}
	firewall := capture.Shapes{"status.pendingCreates.resource": pendingCreate}
	for _, rules := range []string{"spec.inboundRules", "spec.outboundRules"} {
		firewall[rules+".label"] = capture.Opaque
		firewall[rules+".ports"] = capture.ListOf(",", capture.Matching(`\d{1,5}(?: ?- ?\d{1,5})?`))
		firewall[rules+".addresses.ipv4"] = capture.Address
		firewall[rules+".addresses.ipv6"] = capture.Address
	}
	// A range can also ask Linode to choose one.
	addressRange := capture.Either(capture.Address, capture.Matching(`auto|/\d{1,3}`))
	return map[string]capture.Shapes{
		"LinodeMachine" + infrastructure:  machine,
		"LinodeFirewall" + infrastructure: firewall,
		"LinodeCluster" + infrastructure: {
			"spec.region": capture.Slug, "spec.network.subnetName": subnetLabel, "spec.network.nodeBalancerBackendIPv4Range": capture.Address,
			"spec.network.dnsRootDomain": capture.Host, "spec.network.dnsSubDomainOverride": capture.Host, "spec.network.dnsUniqueIdentifier": capture.Host,
			"spec.objectStore.presignedURLDuration": capture.Matching(`(?:\d{1,6}[hms]){1,3}`),
			"status.pendingCreates.resource":        pendingCreate,
		},
		"LinodePlacementGroup" + infrastructure: {"spec.region": capture.Slug, "status.pendingCreates.resource": pendingCreate},
		"LinodeObjectStorageBucket" + infrastructure: {
			"spec.region": capture.Slug, "status.hostname": capture.Host, "status.pendingCreates.resource": pendingCreate,
		},
		"LinodeObjectStorageKey" + infrastructure: {
			"spec.bucketAccess.bucketName": capture.Name, "spec.bucketAccess.region": capture.Slug,
			"spec.generatedSecret.name": capture.Name, "spec.generatedSecret.namespace": capture.Name,
			// A format with any other text may hold anything.
			"spec.generatedSecret.format.*":  capture.Matching(`\{\{ ?\.(?:AccessKey|SecretKey|BucketName|BucketEndpoint|S3Endpoint) ?\}\}`),
			"status.pendingCreates.resource": pendingCreate,
		},
		"LinodeVPC" + infrastructure: {
			"spec.region": capture.Slug, "spec.ipv4.range": addressRange, "spec.ipv4Range": addressRange,
			"spec.ipv6.range": addressRange, "spec.ipv6Range.range": addressRange,
			"spec.subnets.label": subnetLabel, "spec.subnets.ipv4": capture.Address,
			"spec.subnets.ipv6.range": addressRange, "spec.subnets.ipv6Range.range": addressRange,
			"status.pendingCreates.resource": pendingCreate,
		},
	}
}

func openShiftFields() map[string]capture.Shapes {
	return map[string]capture.Shapes{
		"Infrastructure.config.openshift.io": {
			"status.infrastructureName": capture.Name, "status.apiServerInternalURI": capture.Matching(`https?://(?:[A-Za-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?/?`),
			"status.platformStatus.type": capture.Either(capture.Word, capture.Matching(`AWS|GCP`)), "status.platformStatus.azure.cloudName": capture.Word,
		},
		"ClusterOperator.config.openshift.io": {
			"status.versions.name": capture.Slug, "status.versions.version": capture.Version,
			"status.relatedObjects.group": capture.Name, "status.relatedObjects.resource": capture.Name,
			"status.relatedObjects.namespace": capture.Name, "status.relatedObjects.name": capture.Name,
		},
	}
}

func gardenerFields() map[string]capture.Shapes {
	return map[string]capture.Shapes{
		"Worker.extensions.gardener.cloud": {"status.inPlaceUpdates.workerPoolToHashMap.*": capture.Matching(`[0-9a-f]{1,16}`)},
		"Cluster.extensions.gardener.cloud": {
			"spec.shoot.apiVersion": capture.Slug, "spec.shoot.kind": capture.Word,
			"spec.shoot.metadata.namespace": capture.Name, "spec.shoot.metadata.name": capture.Name,
		},
	}
}

func clusterStackFields() map[string]capture.Shapes {
	versions := capture.Matching(`v\d{1,6}(?:-[a-z]{1,12}[-.][a-z0-9]{1,12})?`)
	return map[string]capture.Shapes{
		"ClusterStack.clusterstack.x-k8s.io": {
			"spec.provider": capture.Slug, "spec.name": capture.Slug, "spec.kubernetesVersion": capture.Version, "spec.versions": versions,
			"status.latestRelease": capture.Name, "status.usableVersions": capture.ListOf(",", versions),
			"status.summary.name": versions, "status.summary.phase": capture.ListOf(" ", capture.Word),
		},
		"ClusterStackRelease.clusterstack.x-k8s.io": {
			"status.kubernetesVersion": capture.Version, "status.resources.group": capture.Name, "status.resources.version": capture.Slug,
			"status.resources.kind": capture.Word, "status.resources.namespace": capture.Name, "status.resources.name": capture.Name,
		},
	}
}
