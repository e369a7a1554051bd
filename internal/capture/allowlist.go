package capture

import (
	"maps"
	"regexp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// Shapes holds the shape of each path or key that may be kept.
type Shapes = map[string]Shape

// AllowList names the text of a dump that controllers need. No other reaches a scenario.
//
// Numbers, booleans, times and enumerations that a CRD declares need no entry, nor does the name in a reference.
type AllowList struct {
	// Fields is by kind and group, as in "Machine.cluster.x-k8s.io". A path has dots between names and no list indices, and
	// ends in * for a map whose keys are names. A template takes the paths of the kind that it is for.
	Fields map[string]Shapes
	// Labels and Annotations are by key.
	Labels, Annotations Shapes
	// Finalizers holds those that something in a world removes. An entry also stands for any that adds a slash and a name to it.
	Finalizers []string
}

// withClusterAPI adds what Cluster API itself needs to the list of the families.
func (l AllowList) withClusterAPI() AllowList {
	all := clusterAPIAllowList()
	maps.Copy(all.Fields, l.Fields)
	maps.Copy(all.Labels, l.Labels)
	maps.Copy(all.Annotations, l.Annotations)
	all.Finalizers = append(all.Finalizers, l.Finalizers...)
	return all
}

// everyKind holds the fields that the API conventions or Cluster API's contracts give to any kind.
var everyKind = Shapes{
	"spec.controlPlaneEndpoint.host": Host, "spec.controlPlaneEndpoint.port": Amount,
	"status.ready": Flag, "status.initialization.provisioned": Flag,
	"status.conditions.type": conditionType, "status.conditions.status": conditionStatus, "status.conditions.reason": Word,
	"status.failureReason": Word, "status.failureMessage": Opaque,
	"status.addresses.address": Host, "status.addresses.type": Word,
	"status.failureDomain": Slug, "status.failureDomains.name": Slug, "status.failureDomains.attributes.region": Slug,
	"status.capacity.*": Amount,
}

var (
	conditionType   = Either(Word, func(text string) bool { return strings.Contains(text, "/") && madeOfWords(text) })
	conditionStatus = Matching(`True|False|Unknown`)

	referenceField  = regexp.MustCompile(`Refs?\.(\w+)$`)
	referenceShapes = Shapes{"name": Name, "namespace": Name, "kind": Word, "apiGroup": madeOfWords, "apiVersion": madeOfWords}
)

const templatePrefix = "spec.template."

// shapeOf returns nil for a path that is not listed.
func (l AllowList) shapeOf(kind schema.GroupKind, path string) Shape {
	if shape := l.Fields[kind.String()][path]; shape != nil {
		return shape
	}
	if inner, isTemplate := strings.CutPrefix(path, templatePrefix); isTemplate {
		return l.shapeOf(madeFromTemplate(kind), inner)
	}
	if found := referenceField.FindStringSubmatch(path); found != nil {
		return referenceShapes[found[1]]
	}
	return everyKind[path]
}

// leadsToListed reports whether a path, or any below it, is listed.
func (l AllowList) leadsToListed(kind schema.GroupKind, path string) bool {
	for _, shapes := range []Shapes{l.Fields[kind.String()], everyKind} {
		for listed := range shapes {
			if strings.HasPrefix(listed+".", path+".") {
				return true
			}
		}
	}
	return false
}

// madeFromTemplate returns the kind that a kind's spec.template is for.
func madeFromTemplate(kind schema.GroupKind) schema.GroupKind {
	if kind.Group == clusterv1.GroupVersion.Group {
		return schema.GroupKind{Group: kind.Group, Kind: "Machine"}
	}
	return schema.GroupKind{Group: kind.Group, Kind: strings.TrimSuffix(kind.Kind, clusterv1.TemplateSuffix)}
}

func clusterAPIAllowList() AllowList {
	return AllowList{
		Fields: map[string]Shapes{
			"Cluster.cluster.x-k8s.io": {
				"spec.availabilityGates.conditionType": conditionType, "spec.clusterNetwork.serviceDomain": Host,
				"spec.clusterNetwork.pods.cidrBlocks": Address, "spec.clusterNetwork.services.cidrBlocks": Address,
				"status.controlPlane.versions.version": Version, "status.controlPlane.upgradePlan.version": Version,
				"status.workers.versions.version": Version, "status.workers.upgradePlan.version": Version,
			},
			"Machine.cluster.x-k8s.io": {
				"spec.clusterName": Name, "spec.bootstrap.dataSecretName": Name, "spec.version": Version, "spec.failureDomain": Slug,
				"spec.providerID": ProviderID, "spec.readinessGates.conditionType": conditionType,
				"spec.taints.key": Opaque, "spec.taints.value": Opaque,
			},
			"MachineSet.cluster.x-k8s.io": {"spec.clusterName": Name, "status.versions.version": Version},
			"MachineDeployment.cluster.x-k8s.io": {
				"spec.clusterName": Name, "spec.remediation.maxInFlight": Amount, "status.versions.version": Version,
				"spec.rollout.strategy.rollingUpdate.maxSurge": Amount, "spec.rollout.strategy.rollingUpdate.maxUnavailable": Amount,
			},
			"MachineHealthCheck.cluster.x-k8s.io": {
				"spec.clusterName": Name, "status.targets": Name,
				"spec.checks.unhealthyNodeConditions.type": conditionType, "spec.checks.unhealthyNodeConditions.status": conditionStatus,
				"spec.checks.unhealthyMachineConditions.type":           conditionType,
				"spec.remediation.triggerIf.unhealthyInRange":           Matching(`\[\d{1,6}-\d{1,6}\]`),
				"spec.remediation.triggerIf.unhealthyLessThanOrEqualTo": Amount,
			},
		},
		Labels: Shapes{
			clusterv1.ClusterNameLabel: Name, clusterv1.MachineControlPlaneLabel: Flag, clusterv1.MachineControlPlaneNameLabel: Opaque,
			clusterv1.MachineDeploymentNameLabel: Opaque, clusterv1.MachineSetNameLabel: Opaque, clusterv1.WatchLabel: Opaque,
			clusterv1.MachineDeploymentUniqueLabel: Matching(`\d{1,10}(?:-[a-z0-9]{5})?`),
			clusterv1.ClusterTopologyOwnedLabel:    Flag, clusterv1.ClusterTopologyMachineDeploymentNameLabel: Opaque,
			"clusterctl.cluster.x-k8s.io/move": Flag, "clusterctl.cluster.x-k8s.io/move-hierarchy": Flag,
		},
		Annotations: Shapes{
			clusterv1.PausedAnnotation: Flag, clusterv1.ManagedByAnnotation: Flag, clusterv1.ReplicasManagedByAnnotation: Flag,
			clusterv1.DeleteMachineAnnotation: Flag, clusterv1.DisableMachineCreateAnnotation: Flag,
			clusterv1.RemediateMachineAnnotation: Flag, clusterv1.MachineSkipRemediationAnnotation: Flag,
			clusterv1.ExcludeNodeDrainingAnnotation: Flag, clusterv1.ExcludeWaitForNodeVolumeDetachAnnotation: Flag,
			clusterv1.RevisionAnnotation: Amount, clusterv1.DesiredReplicasAnnotation: Amount, clusterv1.MaxReplicasAnnotation: Amount,
			clusterv1.AutoscalerMinSizeAnnotation: Amount, clusterv1.AutoscalerMaxSizeAnnotation: Amount,
			clusterv1.TemplateClonedFromNameAnnotation: Opaque, clusterv1.TemplateClonedFromGroupKindAnnotation: madeOfWords,
			clusterv1.MachineSetSkipPreflightChecksAnnotation: ListOf(",", Word),
			"clusterctl.cluster.x-k8s.io/block-move":          Flag, "clusterctl.cluster.x-k8s.io/delete-for-move": Flag,
			allowedNamespaces: ListOf(",", Either(Matching(`\*`), Slug)),
		},
		Finalizers: []string{
			metav1.FinalizerDeleteDependents, metav1.FinalizerOrphanDependents,
			clusterv1.ClusterFinalizer, clusterv1.MachineFinalizer, clusterv1.MachineSetFinalizer, clusterv1.MachineDeploymentFinalizer,
		},
	}
}

// ProviderID is the shape of a machine's ID in its cloud.
var ProviderID = Matching(`[a-z]{1,20}://[\w./-]{1,200}`)
