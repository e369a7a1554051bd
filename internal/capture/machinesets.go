package capture

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
)

// ownerOfKind returns the MachineSet or the MachineDeployment that an object has as an owner or, failing that, in a label.
func ownerOfKind(o *unstructured.Unstructured, kind, label string) object.Key {
	_, above := owners(o)
	if i := slices.IndexFunc(above, func(owner object.Key) bool { return owner.GroupKind() == object.CoreKind(kind) }); i >= 0 {
		return above[i]
	}
	return object.NewKey(object.CoreKind(kind), o.GetNamespace(), object.Text(o, "metadata", "labels", label))
}

func belongsTo(o *unstructured.Unstructured, owner object.Key, label string) bool {
	return ownerOfKind(o, owner.Kind, label) == owner
}

// machinesBy groups the Machines of a dump by their MachineSet or their MachineDeployment.
func machinesBy(d *dump, kind string) map[object.Key][]*unstructured.Unstructured {
	label := map[string]string{"MachineSet": clusterv1.MachineSetNameLabel, "MachineDeployment": clusterv1.MachineDeploymentNameLabel}[kind]
	groups := map[object.Key][]*unstructured.Unstructured{}
	for _, machine := range d.ofCore("Machine") {
		owner := ownerOfKind(machine, kind, label)
		groups[owner] = append(groups[owner], machine)
	}
	return groups
}

// addMachineSets makes up each MachineSet that was not dumped with its deployment and its Machines.
// Without it the deployment would make a new set, and as many Machines again.
func addMachineSets(d *dump) {
	groups := machinesBy(d, "MachineSet")
	for _, key := range slices.SortedFunc(maps.Keys(groups), object.Key.Compare) {
		machines := groups[key]
		deployment := d.objects[ownerOfKind(machines[0], "MachineDeployment", clusterv1.MachineDeploymentNameLabel)]
		if deployment == nil || !d.addStandIn(key, Fields{"spec": machineSetSpec(d, deployment, machines)}) {
			continue
		}
		d.notes.add("Copied from its MachineDeployment, with the version and infrastructure template of its Machines", key.String())
		set := d.objects[key]
		labels, _, _ := unstructured.NestedStringMap(set.Object, "spec", "template", "metadata", "labels")
		set.SetLabels(labels)
		set.SetFinalizers([]string{clusterv1.MachineSetFinalizer})
		at(set.Object, "metadata")["ownerReferences"] = []any{Fields{
			"apiVersion": deployment.GetAPIVersion(), "kind": deployment.GetKind(), "name": deployment.GetName(), "controller": true, "blockOwnerDeletion": true,
		}}
	}
}

// machineSetSpec is the deployment's, but for what the Machines show to differ, so that a rollout goes on.
func machineSetSpec(d *dump, deployment *unstructured.Unstructured, machines []*unstructured.Unstructured) Fields {
	from, first := runtime.DeepCopyJSON(at(deployment.Object, "spec")), machines[0]
	staying := slices.DeleteFunc(slices.Clone(machines), func(machine *unstructured.Unstructured) bool { return machine.GetDeletionTimestamp() != nil })
	spec := Fields{"clusterName": from["clusterName"], "replicas": int64(len(staying)), "selector": from["selector"], "template": from["template"]}
	set := func(value string, path ...string) {
		if value != "" {
			_ = unstructured.SetNestedField(spec, value, path...) // The deployment fits its schema, so the path holds only maps.
		}
	}
	hash := first.GetLabels()[clusterv1.MachineDeploymentUniqueLabel]
	set(hash, "selector", "matchLabels", clusterv1.MachineDeploymentUniqueLabel)
	set(hash, "template", "metadata", "labels", clusterv1.MachineDeploymentUniqueLabel)
	set(object.Text(first, "spec", "version"), "template", "spec", "version")
	infrastructure, _ := object.Infrastructure(first)
	template := object.Text(d.objects[infrastructure], "metadata", "annotations", clusterv1.TemplateClonedFromNameAnnotation)
	set(template, "template", "spec", "infrastructureRef", "name")
	return spec
}

// noteMachineCounts says where Cluster API will make or choose Machines otherwise than it would have in the dumped cluster.
func noteMachineCounts(d *dump) {
	for _, kind := range []string{"MachineSet", "MachineDeployment"} {
		groups := machinesBy(d, kind)
		for _, o := range d.ofCore(kind) {
			key := object.KeyOf(o)
			counted, _, _ := unstructured.NestedInt64(o.Object, "status", "replicas")
			if dumped := int64(len(groups[key])); dumped < counted {
				d.partial = true
				d.notes.add("Had Machines that are not in the dump, so Cluster API makes new ones", fmt.Sprintf("%s (%d of %d)", key, counted-dumped, counted))
			}
			if order := object.Text(o, "spec", "deletion", "order"); (order == "Oldest" || order == "Newest") && len(groups[key]) > 1 {
				d.notes.add("Deletes Machines by age, and here they are all of one age", key.String())
			}
		}
	}
}
