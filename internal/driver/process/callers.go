package process

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/stored"
)

// callers works out which object a cloud call or a resource is for.
type callers struct {
	parts driver.Parts
	// kinds are the operator's.
	kinds []schema.GroupKind
}

func (c *callers) evidence() ownership.Evidence {
	return ownership.Evidence{
		Objects:   ownership.Candidates(c.parts.APIServers.Home.Store, c.kinds),
		Resources: c.parts.Cloud.Resources(),
		Creator:   c.parts.Owners.Creator,
	}
}

// CallerOf ties a call to an object. Failing that it still has a cluster, if there is only one.
func (c *callers) CallerOf(r *fakecloud.Request) fakecloud.Caller {
	evidence := c.evidence()
	if key, found := evidence.Subject(r); found {
		actFor(c.parts.Loop.Current, key)
		return c.parts.Owners.CallerFor(key, "")
	}
	caller := fakecloud.Caller{Kind: ownership.Unknown}
	for n, o := range evidence.Objects {
		its := fakecloud.Caller{Kind: ownership.Unknown, Namespace: o.GetNamespace(), Cluster: c.parts.Owners.ClusterOf(object.KeyOf(o))}
		if its.Cluster == "" || n > 0 && its != caller {
			return fakecloud.Caller{Kind: ownership.Unknown}
		}
		caller = its
	}
	return caller
}

// reassign gives an object the resources whose IDs the operator has just stored in it.
func (c *callers) reassign(change stored.Change) {
	if !slices.Contains(c.kinds, change.Key.GroupKind()) {
		return
	}
	for _, ref := range c.evidence().Claimed(change) {
		c.parts.Cloud.Reassign(ref, c.parts.Owners.CallerFor(change.Key, ""))
		c.parts.OnReassign()
	}
}
