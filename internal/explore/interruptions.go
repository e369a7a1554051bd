package explore

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/relaxed"
)

// interruptions adds the faults in which someone acts just after a write to the cloud.
func (c *choice) interruptions(p point, fresh bool, call string) {
	fresh = fresh && p.during.canBeInterrupted()
	deletion := c.crashAndDelete(p, call)
	if p.isCreation() {
		deletion.ahead(topPriority, p, "a crash and a deletion")
	}
	c.add(fresh && deletion != nil, deletion)

	// Holding the reply puts the next step into the middle of the reconcile.
	hold, held := act("the cloud holds %s for 1 second", call), fired("the cloud is holding a reply")
	cluster := object.ClusterKey(p.Object.Namespace, p.Call.Caller.Cluster)
	clustered := slices.ContainsFunc(p.objects, func(o *unstructured.Unstructured) bool { return object.KeyOf(o) == cluster })
	paused := p.Object
	if clustered {
		paused = cluster
	}
	pause := []step{act("I pause %s", objectWords(c.end, paused)), pass(slack), act("I unpause %s", objectWords(c.end, paused))}
	c.add(fresh, &fault{
		during: p.during.step, arm: hold, says: objectWords(c.end, paused) + " is paused meanwhile",
		then: append([]step{held}, pause...), control: &control{"pausing an object", pause[:2]},
	})
	move := act("I move cluster %s", nameWords(cluster))
	c.add(fresh && canBeMoved(cluster, p.objects), &fault{
		during: p.during.step, arm: hold, says: objectWords(c.end, cluster) + " is moved meanwhile",
		then: []step{held, move}, control: &control{"moving a cluster", []step{stop(), move}},
	})
}

// canBeMoved is false where clusterctl would refuse: while something is being deleted or is paused, or before the infrastructure is provisioned.
// It also wants every Machine to have a Node, but it pauses the Cluster only after it has looked, so a new Machine can slip in.
func canBeMoved(cluster object.Key, objects []*unstructured.Unstructured) bool {
	isProvisioned := func(o *unstructured.Unstructured) bool {
		return object.KeyOf(o) == cluster && object.Flag(o, "status", "initialization", "infrastructureProvisioned")
	}
	return slices.ContainsFunc(objects, isProvisioned) && !slices.ContainsFunc(objects, isDeleted) && !slices.ContainsFunc(objects, isPausedForMove)
}

// canBeInterrupted is false for an action that lets time pass.
func (s *stepSpan) canBeInterrupted() bool { return s.Role != relaxed.Act || s.began == s.ended }

// crashAndDelete returns nil if that cannot be done at the point.
func (c *choice) crashAndDelete(p point, call string) *fault {
	deletion := c.deletion(p)
	if deletion == nil || !p.during.canBeInterrupted() {
		return nil
	}
	deletes := deletion[:slices.IndexFunc(deletion, func(s step) bool { return s.Text == start().Text })]
	return &fault{
		during: p.during.step, arm: act("the operator crashes after %s", call), says: "all is deleted before it starts",
		then:    append([]step{fired("the operator is not running")}, deletion...),
		control: &control{"deleting everything", slices.Concat(deletes, []step{pass(rest), stop()})},
	}
}

func fired(assertion string) step {
	s := wait("%s", assertion)
	s.arms = true
	return s
}

func isDeleted(o *unstructured.Unstructured) bool { return o.GetDeletionTimestamp() != nil }

// isPausedForMove reports whether an object is a Cluster or a ClusterClass, and paused.
func isPausedForMove(o *unstructured.Unstructured) bool {
	kind := object.KeyOf(o).GroupKind()
	_, annotated := o.GetAnnotations()[clusterv1.PausedAnnotation]
	return (kind == object.CoreKind("Cluster") || kind == object.CoreKind("ClusterClass")) && (annotated || object.Flag(o, "spec", "paused"))
}

// deletion returns the steps that delete each Cluster, and whatever else has
// resources and no owner, and demand an empty cloud. It returns none if all that
// is being deleted already.
func (c *choice) deletion(p point) []step {
	var deletes, waits []step
	for _, o := range p.objects {
		key := object.KeyOf(o)
		if key.GroupKind() != object.CoreKind("Cluster") && (len(o.GetOwnerReferences()) > 0 || !c.writesCloud(key)) {
			continue
		}
		if !isDeleted(o) {
			deletes = append(deletes, act("I delete %s", objectWords(c.end, key)))
		}
		waits = append(waits, wait("%s is gone", objectWords(c.end, key)))
	}
	if deletes == nil {
		return nil
	}
	// What is left behind is judged after a rest, since a hidden resource may show only later.
	waits = append(waits, pass(rest))
	if p.created && !c.end.Retains {
		empty := wait("nothing is left in the cloud")
		empty.prompt = true
		waits = append(waits, empty)
	}
	waits[len(waits)-1].last = true
	// Healing at once would lift another fault before the operator could meet it.
	return slices.Concat(deletes, []step{start(), pass(2 * staleness)}, heal(), waits)
}

func (c *choice) writesCloud(key object.Key) bool {
	return slices.ContainsFunc(c.points, func(p point) bool { return p.Object == key && p.Call != nil && p.Call.IsWrite() })
}
