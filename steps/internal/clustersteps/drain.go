package clustersteps

import (
	"fmt"
	"time"

	"github.com/seatrial/seatrial/internal/clusterapi/workload"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/trace"
)

func drainSteps() []script.Definition {
	return []script.Definition{{
		Wording: `the node of <object> has a pod that cannot be evicted[ for <duration>]`,
		Help: "Puts the Pod `guarded-NODE` on a Machine's Node, with a disruption budget of the same name that holds up a drain. " +
			"The Node must be there. The duration counts from this step. It warns if nothing ever tries to evict the Pod.",
		Example: `the node of Machine "demo-worker-0" has a pod that cannot be evicted for 10 minutes`,
		Act: func(a *script.Args) script.Action {
			var lasts time.Duration
			if a.Has("duration") {
				lasts = a.PositiveDuration()
			}
			return onGuard(a, func(s *script.Scene, guard workload.Guard) error { return placeGuard(s, guard, lasts) })
		},
	}, {
		Wording: `the pods on the node of <object> can be evicted`,
		Help:    "Deletes that disruption budget, so that the drain goes on at its next try.",
		Example: `the pods on the node of Machine "demo-worker-0" can be evicted`,
		Act: func(a *script.Args) script.Action {
			return onGuard(a, func(s *script.Scene, guard workload.Guard) error {
				if !guard.InForce() {
					return script.AsMistake(fmt.Errorf("nothing holds the pods on Node %q: this step only lifts `has a pod that cannot be evicted`", guard.Node))
				}
				return guard.Lift(s.Context)
			})
		},
	}}
}

// onGuard makes an action about the guard of a Machine's Node, which must be there.
func onGuard(a *script.Args, do func(*script.Scene, workload.Guard) error) script.Action {
	target := objectref.ReadOfKind(a, "Machine")
	return func(s *script.Scene) error {
		machine, err := objectref.Fetch(s, target)
		if err != nil {
			return err
		}
		guard, hasNode := s.World.ClusterAPI.Nodes.Guard(machine)
		if !hasNode {
			return script.NotYet(fmt.Errorf("the Machine %q has no Node", machine.GetName()))
		}
		return do(s, guard)
	}
}

// placeGuard places one for a time, or for good if that is zero.
func placeGuard(s *script.Scene, guard workload.Guard, lasts time.Duration) error {
	if guard.InForce() {
		return script.AsMistake(fmt.Errorf("the Node %q has such a pod already", guard.Node))
	}
	if err := guard.Place(s.Context); err != nil {
		return err
	}
	if lasts > 0 {
		s.World.Loop.Schedule(guard.Expiry(), lasts)
	}
	since, optional := s.World.Trace.Len(), s.Prefix.IfPossible
	s.WarnAtEnd(func() string {
		isRefusal := func(e *trace.Entry) bool { return e.Failed && e.Object == guard.Pod() }
		if optional || s.World.Trace.HasSince(since, isRefusal) {
			return ""
		}
		return "nothing tried to evict the pod while its budget was in force, so no drain was held up"
	})
	return nil
}
