package clustersteps

import (
	"fmt"
	"sync/atomic"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clusterapi"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/grammar"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/trace"
)

// Joining returns the steps that keep a Node from joining its cluster, or from leaving it.
func Joining() []script.Definition {
	return append([]script.Definition{{
		Wording: `the node of <object> (does not join|joins)`,
		Help: "With `does not join`, a Machine's server runs and never becomes a Node, as when its bootstrap fails. It must come before " +
			"the server runs, and fails the scenario if it never keeps a Node out. `joins` lifts it.",
		Example: `the node of Machine "demo-worker-0" does not join`,
		Act: func(a *script.Args) script.Action {
			machine, joins := objectref.ReadOfKind(a, "Machine"), a.Chose("joins")
			return func(s *script.Scene) error {
				key, err := objectref.ResolveExpected(s, machine)
				if err != nil {
					return err
				}
				if !joins {
					keepNodeOut(s, key)
					return nil
				}
				wasKeptOut := s.World.ClusterAPI.Nodes.LetIn(key)
				if !wasKeptOut {
					return script.AsMistake(fmt.Errorf("nothing keeps the node of %s out: `joins` only lifts an earlier `does not join`", key))
				}
				return nil
			}
		},
	}}, drainSteps()...)
}

// expectNodes compares the number of a Cluster's Nodes, and says which of its servers lack their bootstrap data.
func expectNodes(s *script.Scene, cluster object.Key, count grammar.Count) error {
	nodes := s.World.ClusterAPI.Nodes
	err := script.ExpectCount(count, nodes.Count(cluster), nil)
	if err == nil {
		return nil
	}
	for _, reason := range nodes.Unbootstrapped(cluster) {
		err = fmt.Errorf("%w\n%s", err, reason)
	}
	return err
}

func keepNodeOut(s *script.Scene, machine object.Key) {
	var fired atomic.Bool
	text := s.Scenario.Steps[s.Current].Text
	s.FailUnlessApplied(fired.Load, "the Node had joined already, or its server did not run while the fault was in force")
	s.World.ClusterAPI.Nodes.KeepOut(machine, func() {
		// The kubelet tries again at every change of any server, which the trace need not repeat.
		if fired.CompareAndSwap(false, true) {
			s.World.Judge.Record(&trace.Entry{Type: trace.Fault, Actor: trace.Scenario, Text: text})
		}
	})
}

// hasNodeFromNow returns a function that reports whether a Machine has a Node now, or has had one since.
func hasNodeFromNow(s *script.Scene, machine object.Key) func() bool {
	node := func() object.Key {
		return object.Key{Kind: "Node", Name: clusterapi.NodeName(s.Last(machine))}
	}
	hasOne, since := s.Get(node()) != nil, s.World.Trace.Len()
	return func() bool {
		return hasOne || s.World.Trace.HasSince(since, func(e *trace.Entry) bool { return e.Object == node() })
	}
}
