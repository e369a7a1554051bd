package steps

import (
	"github.com/seatrial/seatrial/fakecloud"
)

func operatorSteps() []step {
	return []step{{
		wording: `the operator (stops|starts|restarts)`,
		help:    "A start has new controllers and no memory. Cluster API's controllers keep running throughout.",
		example: `the operator restarts`,
		act: func(a *args) action {
			switch {
			case a.Chose("stops"):
				return (*scene).StopOperator
			case a.Chose("starts"):
				return (*scene).StartOperator
			}
			return func(s *scene) error { s.RestartOperator(); return nil }
		},
	}, {
		wording: `the operator crashes (before|after) <call>[[,] (and restarts)]`,
		help:    "Once, in mid-reconcile: nothing more from it reaches the cloud or the API server, deferred writes included.",
		example: `the operator crashes after "create load balancer" and restarts`,
		act: func(a *args) action {
			fault, restart := fakecloud.Fault{Effect: fakecloud.DropAfter, Lasting: true}, a.Chose("and restarts")
			if a.Chose("before") {
				fault.Effect = fakecloud.DropBefore
			}
			return a.fault(fault, a.once(), func(s *scene) { s.CrashOperator(restart) })
		},
	}, {
		wording: `the operator runs with the watch filter "VALUE"`,
		help:    "Restarts it as --watch-filter would: it then reconciles only objects whose label cluster.x-k8s.io/watch-filter has that value.",
		example: `the operator runs with the watch filter "blue"`,
		act: func(a *args) action {
			value := a.Value("VALUE")
			return func(s *scene) error {
				s.SetWatchFilter(value)
				s.RestartOperator()
				return nil
			}
		},
	}, {
		wording: `the operator is quiet for <duration>`,
		help:    "That time passes with no write by the operator, to the cloud or to the API server. An Event is a write.",
		example: `the operator is quiet for 1 hour`,
		act: func(a *args) action {
			duration := a.span()
			return func(s *scene) error { return s.throughout(duration, quietFromNow(s)) }
		},
	}}
}

func quietFromNow(s *scene) check {
	read := len(s.Trace().Entries())
	return func(s *scene) error {
		for _, e := range s.Trace().Entries()[read:] {
			if read++; e.IsOperatorWrite() {
				return about{e.Object, mismatch{"no write by the operator", moment(e)}}
			}
		}
		return nil
	}
}
