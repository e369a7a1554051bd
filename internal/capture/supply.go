package capture

import (
	"cmp"
	"regexp"
	"strings"

	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
)

// reportedMissing matches the operator's words for it, and the API server's.
var reportedMissing = regexp.MustCompile(`(\w+?)s? "?(?:([\w.-]+)/)?([\w.-]+)"? (?:does not exist|not found)`)

// readAbsent tells what was missing from the cluster or the cloud from what was only left out of the dump.
func (d *dump) readAbsent() {
	for _, o := range d.objects {
		for _, condition := range object.Conditions(o) {
			for _, found := range reportedMissing.FindAllStringSubmatch(condition.Message, -1) {
				d.absent.Insert(absence(found[1], "", found[3]), absence(found[1], cmp.Or(found[2], o.GetNamespace()), found[3]))
			}
		}
	}
}

// absence gives a key of dump.absent. A cloud resource has no namespace.
func absence(noun, namespace, name string) object.Key {
	return object.Key{Kind: strings.ToLower(noun), Namespace: namespace, Name: name}
}

// supply makes up a Secret or a ConfigMap with one entry, unless the dump has it or reports it missing.
func (d *dump) supply(key object.Key, entry string) bool {
	return !d.absent.Has(absence(key.Kind, key.Namespace, key.Name)) && d.addStandIn(key, Fields{dataField(key.Kind): Fields{entry: StandIn}})
}

// supplyClusterSecrets adds what bootstrap and control plane providers would have made.
func (d *dump) supplyClusterSecrets() {
	for _, o := range d.ofCore("Cluster", "Machine", "MachineSet", "MachineDeployment") {
		key := object.Key{Kind: "Secret", Namespace: o.GetNamespace(), Name: o.GetName() + "-kubeconfig"}
		if o.GetKind() != "Cluster" {
			key.Name = object.Text(machineIn(o), "spec", "bootstrap", "dataSecretName")
		}
		if d.supply(key, "value") {
			d.objects[key].SetLabels(map[string]string{clusterv1.ClusterNameLabel: cmp.Or(object.Text(o, "spec", "clusterName"), o.GetName())})
		}
	}
}
