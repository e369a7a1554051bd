package explore

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
)

// interruptions adds the faults in which someone acts just after a write to the cloud.
func (c *choice) interruptions(p point, fresh bool, call string) {
	// An action that lets time pass cannot be stopped halfway.
	fresh = fresh && (p.during.Role != Act || p.during.began == p.during.ended)

	deletion := c.deletion(p)
	c.add(fresh && deletion != nil, &fault{
		during: p.during.step, arm: act("the operator crashes after %s", call), says: "all is deleted before it starts",
		then: append([]step{fired("the operator is not running")}, deletion...),
	})

	// Holding the reply puts the next step into the middle of the reconcile.
	hold, held := act("the cloud holds %s for 1 second", call), fired("the cloud is holding a reply")
	cluster := object.ClusterKey(p.Object.Namespace, p.Call.Caller.Cluster)
	clustered := slices.ContainsFunc(p.objects, func(o *unstructured.Unstructured) bool { return object.KeyOf(o) == cluster })
	paused := p.Object
	if clustered {
		paused = cluster
	}
	c.add(fresh, &fault{
		during: p.during.step, arm: hold, says: c.objectWords(paused) + " is paused meanwhile",
		then: []step{held, act("I pause %s", c.objectWords(paused)), pass(slack), act("I unpause %s", c.objectWords(paused))},
	})
	// clusterctl refuses to move what is being deleted.
	c.add(fresh && clustered && !slices.ContainsFunc(p.objects, isDeleted), &fault{
		during: p.during.step, arm: hold, says: c.objectWords(cluster) + " is moved meanwhile",
		then: []step{held, act("I move cluster %s", nameWords(cluster))},
	})
}

func fired(assertion string) step {
	s := wait("%s", assertion)
	s.arms = true
	return s
}

func isDeleted(o *unstructured.Unstructured) bool { return o.GetDeletionTimestamp() != nil }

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
			deletes = append(deletes, act("I delete %s", c.objectWords(key)))
		}
		waits = append(waits, wait("%s is gone", c.objectWords(key)))
	}
	if deletes == nil {
		return nil
	}
	// What is left behind is judged after a rest, since a hidden resource may show only later.
	waits = append(waits, pass(rest))
	leaks := slices.ContainsFunc(c.source.Tags, func(tag string) bool { return strings.EqualFold(tag, "@allow-leak") })
	if p.created && !c.survey.Retains && !leaks {
		empty := wait("nothing is left in the cloud")
		empty.prompt = true
		waits = append(waits, empty)
	}
	waits[len(waits)-1].last = true
	return slices.Concat(deletes, heal(), []step{act("the operator starts")}, waits)
}

func (c *choice) writesCloud(key object.Key) bool {
	for _, r := range c.reconciles {
		if slices.ContainsFunc(r.points, func(p point) bool { return p.Object == key && p.Call != nil && p.Call.IsWrite() }) {
			return true
		}
	}
	return false
}
