package capture

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
)

// nodeState is what a Machine's status says of its Node.
type nodeState int

const (
	// nodeUntold is for a Machine with no status, as in a backup.
	nodeUntold nodeState = iota
	nodeNeverJoined
	nodeDeleted
	nodeReady
	nodeNotReady
	// nodeSilent is a Node whose Ready condition is Unknown.
	nodeSilent
	// nodeUnhealthy is a Node that is ready and under pressure, or one of which v1beta1 says no more than that it is unwell.
	nodeUnhealthy
)

// readNodes must come before tidy, which drops the conditions of v1beta1.
func readNodes(d *dump) map[object.Key]nodeState {
	nodes := map[object.Key]nodeState{}
	for _, machine := range d.ofCore("Machine") {
		nodes[object.KeyOf(machine)] = nodeOfMachine(machine)
	}
	return nodes
}

func nodeOfMachine(machine *unstructured.Unstructured) nodeState {
	ready, _ := object.FindCondition(machine, clusterv1.MachineNodeReadyCondition)
	healthy, told := object.FindCondition(machine, clusterv1.MachineNodeHealthyCondition)
	if !told {
		older := &unstructured.Unstructured{Object: Fields{"status": at(machine.Object, "status", "deprecated", "v1beta1")}}
		healthy, _ = object.FindCondition(older, clusterv1.MachineNodeHealthyCondition)
	}
	joined := object.Text(machine, "status", "nodeRef", "name") != "" || object.Text(machine, "status", "phase") == string(clusterv1.MachinePhaseRunning)
	switch {
	case len(at(machine.Object, "status")) == 0:
		return nodeUntold
	case ready.Reason == clusterv1.MachineNodeDeletedReason || healthy.Reason == clusterv1.NodeNotFoundV1Beta1Reason:
		return nodeDeleted
	case ready.Reason == clusterv1.MachineNodeNotReadyReason:
		return nodeNotReady
	case ready.Reason == clusterv1.MachineNodeReadyUnknownReason:
		return nodeSilent
	case !joined && ready.Status != "True":
		return nodeNeverJoined
	case healthy.Status == "False":
		return nodeUnhealthy
	}
	return nodeReady
}

// nodePlan is how the Nodes of a dump are rebuilt. The simulated kubelet alone would give each running server a ready one.
type nodePlan struct {
	steps []step
	// keptOut holds the Machines whose server runs and has no Node.
	keptOut []object.Key
}

func planNodes(d *dump, inventory *Inventory) (plan nodePlan) {
	for _, machine := range d.ofCore("Machine") {
		key, node := object.KeyOf(machine), "the node of "+subject(machine)
		infrastructure, _ := object.Infrastructure(machine)
		state, running := d.nodes[key], inventory.running.Has(infrastructure)
		absent := state == nodeNeverJoined || state == nodeDeleted
		switch {
		case state == nodeUntold, absent && !running:
		case absent:
			plan.steps = append(plan.steps, step{text: node + " does not join"})
			plan.keptOut = append(plan.keptOut, key)
		case !running:
			d.notes.add("Had a Node and starts without one, as no server of its own runs in the rebuilt cloud", key.String())
		case state == nodeSilent:
			d.notes.add("Has a Node whose Ready is False, where the dump's was Unknown", key.String())
		case state == nodeUnhealthy:
			d.notes.add("Has a healthy Node, as the dump does not show which of its conditions was bad", key.String())
		}
		if slices.Contains([]nodeState{nodeNotReady, nodeSilent}, state) && running {
			plan.steps = append(plan.steps, step{text: node + " becomes not ready"})
		}
	}
	return plan
}
