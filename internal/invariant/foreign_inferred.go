package invariant

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/trace"
)

// foreignInferred allows for how calls are tied to objects: one that names a resource counts as its creator's,
// which presumes what this invariant is to find out. Among several clusters that needs a second reason.
func foreignInferred(s ExternalState) Invariant {
	judge := foreign(s)
	return Invariant{Name: judge.Name, Observe: func(e *trace.Entry) error {
		if e.Type != trace.Call {
			return judge.Observe(e)
		}
		call, sure := *e.Call, *e
		call.Changes, sure.Call = nil, &call
		for _, change := range e.Call.Changes {
			r := change.Resource
			if change.Cascade || ownership.IsExempt(r.Kind) {
				continue
			}
			if change.What == fakecloud.Created {
				var inside bool
				if r, inside = s.Cloud().Resource(r.Parent); !inside {
					continue
				}
			}
			known := !unattributed(r.MadeFor) && !unattributed(call.Caller)
			if known || r.Origin == fakecloud.BySomeone {
				call.Changes = append(call.Changes, change)
			}
			if r.Origin == fakecloud.ByCall && mayBeAnothers(s, r, change.What, known) {
				s.Doubt(judge.Name, fmt.Sprintf(`nothing shows which cluster "%s %s" was called for, which changed the %s`, call.Verb, call.Kind, trace.DescribeResource(r)))
			}
		}
		return judge.Observe(&sure)
	}}
}

func mayBeAnothers(s ExternalState, r fakecloud.Resource, what fakecloud.What, known bool) bool {
	others := slices.DeleteFunc(s.Objects(), func(o *unstructured.Unstructured) bool {
		cluster := object.ClusterName(o)
		return cluster == "" || cluster == r.MadeFor.Cluster && o.GetNamespace() == r.MadeFor.Namespace
	})
	switch {
	case len(others) == 0:
		return false
	case !known:
		return true
	case r.MadeFor.Cluster == "":
		return false // Clusters share it.
	case what == fakecloud.Deleting || what == fakecloud.Removed:
		return !isGoing(s, s.Ownership(r).Creator)
	}
	return len(ownership.Holders(others, r.ID)) > 0
}
