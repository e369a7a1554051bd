package controller

import (
	"maps"
	"strings"

	"github.com/seatrial/seatrial/operator/internal/names"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

// Resources are owned by namespace and name, so that they survive a lost status and a move.
const (
	labelCluster   = "cluster.x-k8s.io/cluster-name"
	labelNamespace = "cluster.x-k8s.io/cluster-namespace"
	labelManagedBy = "cluster.x-k8s.io/managed-by"
	labelMachine   = "cluster.x-k8s.io/machine-name"
	labelManaged   = "cluster-api-provider-stackit/managed"
	labelRole      = "cluster-api-provider-stackit/resource-role"
	labelCloudInit = "cluster-api-provider-stackit/cloud-init-hash"
	labelSpec      = "cluster-api-provider-stackit/spec-hash"

	roleBastion = "bastion"
	roleNodeSSH = "node-ssh"

	// maxName holds for the names of servers, load balancers and targets, and for label values.
	maxName = 63
)

// ownedBy selects everything that belongs to a cluster.
func ownedBy(cluster *infrav1.StackitCluster) project.Labels {
	return project.Labels{
		labelCluster:   names.Shorten(cluster.Name, maxName),
		labelNamespace: cluster.Namespace,
		labelManagedBy: "cluster-api-provider-stackit",
	}
}

// ownedAs selects the part of a cluster that has one more label.
func ownedAs(cluster *infrav1.StackitCluster, key, value string) project.Labels {
	labels := ownedBy(cluster)
	labels[key] = names.Shorten(value, maxName)
	return labels
}

// labelsFor returns the labels of a new resource. The user's cannot make it pass for another.
func labelsFor(selector project.Labels, additional infrav1.Labels) project.Labels {
	labels := project.Labels{}
	for key, value := range additional {
		if key != labelRole && key != labelMachine {
			labels[key] = string(value)
		}
	}
	labels[labelManaged] = "true"
	maps.Copy(labels, selector)
	return labels
}

func resourceName(cluster *infrav1.StackitCluster, suffix string) string {
	return names.Fit(cluster.Name+"-"+suffix, maxName)
}

// cloudID is id as the cloud wants it. Manifests may use upper case.
func cloudID(id infrav1.ID) string { return strings.ToLower(string(id)) }
