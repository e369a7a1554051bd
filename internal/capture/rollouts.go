package capture

import (
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
)

// readRollouts drops each spec.rollout.after, and returns the MachineSets that one had made outdated.
// Cluster API compares that time with the age of each set and with the wall clock. In a scenario every set, new ones too,
// is older than it, so the rollout would never end.
func readRollouts(d *dump, dumped time.Time) (outdated []object.Key) {
	members := d.ofCore("MachineSet", "Machine")
	for _, deployment := range d.ofCore("MachineDeployment") {
		key := object.KeyOf(deployment)
		after, err := time.Parse(time.RFC3339, object.Text(deployment, "spec", "rollout", "after"))
		if err != nil {
			continue
		}
		removeWithEmptyParent(at(deployment.Object, "spec"), "rollout", "after")
		heading := "Dropped spec.rollout.after, which asked for no more rollouts"
		if after.After(dumped) {
			heading = "Dropped spec.rollout.after, which lay after every other time in the dump, so that rollout never begins"
		}
		for _, member := range members {
			created := member.GetCreationTimestamp()
			if after.After(dumped) || !belongsTo(member, key, clusterv1.MachineDeploymentNameLabel) || created.IsZero() || !created.Time.Before(after) {
				continue
			}
			set := object.KeyOf(member)
			// A set is at least as old as its Machines, which is all that shows of one that was not dumped.
			if member.GetKind() == "Machine" {
				set = ownerOfKind(member, "MachineSet", clusterv1.MachineSetNameLabel)
			}
			outdated = append(outdated, set)
			heading = "Dropped spec.rollout.after, and gave the MachineSets from before it another bootstrap Secret, so that they stay outdated"
		}
		d.notes.add(heading, key.String())
	}
	return outdated
}

func removeWithEmptyParent(fields Fields, parent, name string) {
	delete(at(fields, parent), name)
	if len(at(fields, parent)) == 0 {
		delete(fields, parent)
	}
}

// markOutdated makes a MachineSet's template differ from its deployment's, in a field that changes nothing in the cloud.
func markOutdated(set *unstructured.Unstructured) {
	if bootstrap := at(set.Object, "spec", "template", "spec", "bootstrap"); bootstrap != nil {
		bootstrap["dataSecretName"] = set.GetName() + "-outdated"
	}
}

// timeOfDump returns the latest time at which anything in a dump is known to have happened.
func timeOfDump(all []item) (latest time.Time) {
	for _, it := range all {
		metadata := at(it.Object, "metadata")
		times := []any{metadata["creationTimestamp"], metadata["deletionTimestamp"], at(it.Object, "status")["lastUpdated"]}
		for _, manager := range objectsIn(metadata["managedFields"]) {
			times = append(times, manager["time"])
		}
		for _, condition := range objectsIn(at(it.Object, "status")["conditions"]) {
			times = append(times, condition["lastTransitionTime"])
		}
		for _, text := range times {
			if when, err := time.Parse(time.RFC3339, asText(text)); err == nil && when.After(latest) {
				latest = when
			}
		}
	}
	return latest
}
