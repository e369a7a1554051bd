package capture

import (
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
)

var conditionWord = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*$`)

// subject names an object in a step.
func subject(o *unstructured.Unstructured) string {
	key := object.KeyOf(o)
	if key.Kind == "Cluster" && !isCore(o) {
		key.Kind += "." + key.Group
	}
	return key.String()
}

func hasCondition(o *unstructured.Unstructured, c object.Condition) []step {
	if !conditionWord.MatchString(c.Type) || !slices.Contains([]string{"True", "False", "Unknown"}, c.Status) {
		return nil
	}
	text := fmt.Sprintf("%s has condition %s=%s", subject(o), c.Type, c.Status)
	// The reason for what is well says nothing, and Cluster API works out its own.
	if c.Status != "True" && conditionWord.MatchString(c.Reason) && !isCore(o) {
		text += " with reason " + c.Reason
	}
	return []step{{text: text}}
}

// seen asserts the dump's conditions, for the moment before the operator starts.
func (d *dump) seen() (assertions []step) {
	for _, o := range d.sorted() {
		if d.mayGoAtOnce(o) {
			continue
		}
		if o.GetDeletionTimestamp() != nil {
			assertions = append(assertions, step{text: subject(o) + " is being deleted"})
		}
		for _, c := range object.Conditions(o) {
			if isCore(o) && d.workedOutAgain(o, c) || !isCore(o) && (c.Type != "Paused" || c.Status != "False") {
				assertions = append(assertions, hasCondition(o, c)...)
			}
		}
	}
	if first := d.sorted()[0]; len(assertions) == 0 && !d.mayGoAtOnce(first) {
		return []step{{text: subject(first) + " exists"}}
	}
	return assertions
}

// mayGoAtOnce reports whether Cluster API or the garbage collector, which never stop, may finish an object's deletion.
func (d *dump) mayGoAtOnce(o *unstructured.Unstructured) bool {
	held := len(o.GetFinalizers()) > 0 && !isCore(o)
	return !held && d.deleting(o)
}

// deleting reports whether an object, its namespace, its Cluster or an owner of it is being deleted.
func (d *dump) deleting(o *unstructured.Unstructured) bool {
	_, above := owners(o)
	above = append(above, object.KeyOf(o), object.ClusterKey(o.GetNamespace(), object.ClusterName(o)))
	return d.namespacesDeleting.Has(o.GetNamespace()) || slices.ContainsFunc(above, func(key object.Key) bool {
		return d.objects[key] != nil && d.objects[key].GetDeletionTimestamp() != nil
	})
}

// workedOutAgain reports whether Cluster API will come to one of its conditions from what is restored.
// Its others depend on the control plane provider and the workload cluster, of which a dump shows too little.
func (d *dump) workedOutAgain(o *unstructured.Unstructured, c object.Condition) bool {
	key, _ := object.Infrastructure(o)
	infrastructure, _ := object.FindCondition(d.objects[key], "Ready")
	switch c.Type {
	case "Paused":
		return c.Status == "True" && object.Flag(o, "spec", "paused")
	case "InfrastructureReady":
		return c.Status == infrastructure.Status
	case "NodeReady":
		initialized, _ := object.FindCondition(d.objects[object.ClusterKey(o.GetNamespace(), object.ClusterName(o))], "ControlPlaneInitialized")
		rebuilt := c.Status == "True" || d.nodes[object.KeyOf(o)] == nodeNotReady
		return !d.partial && infrastructure.Status == "True" && initialized.Status == "True" && rebuilt
	}
	return false
}

// lasting asserts what must still hold once the operator has looked at the cloud, and
// returns the trouble whose cause the dump does not show.
func (d *dump) lasting(s *Inventory) (assertions []step, unexplained []string) {
	var well []step
	allWell := !d.partial
	for _, o := range d.sorted() {
		ready, has := object.FindCondition(o, "Ready")
		switch {
		case isCore(o) || !has || o.GroupVersionKind().Group != infrastructureGroup:
			continue
		case d.deleting(o):
		case ready.Status == "True":
			well = append(well, step{text: subject(o) + " is ready"})
			continue
		case s.explained.Has(object.KeyOf(o)):
			if !d.partial {
				assertions = append(assertions, hasCondition(o, ready)...)
			}
		default:
			unexplained = append(unexplained, subject(o)+": "+ready.String())
		}
		allWell = false
	}
	if allWell {
		return well, nil
	}
	return assertions, unexplained
}
