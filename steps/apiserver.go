package steps

import (
	"github.com/seatrial/seatrial/harness/world"
)

func apiServerSteps() []step {
	return []step{{
		wording: `the API server fails[ the <ordinal>] (write[s] to|(status) write[s] to|(read)[s] of) KIND with STATUS<how often>`,
		help:    "The operator's only, and with no effect. Writes include those of status. Reads include those that a reconcile makes from its cache.",
		example: `the API server fails the 2nd status write to StackitCluster with 500`,
		act: func(a *args) action {
			written, when, fault := a.kind(), a.howOften(), world.APIFault{Status: a.status()}
			if a.Chose("status") {
				fault.Access = world.StatusWrites
			} else if a.Chose("read") {
				fault.Access = world.Reads
			}
			return func(s *scene) error {
				kind, err := s.kind(written)
				if err != nil {
					return err
				}
				fault.Kind, fault.OnFire = kind.GroupKind(), s.mustFire(when)
				fault.Skip, fault.Times, fault.Until = when.skip, when.times, when.until(s)
				s.Inject(fault)
				return nil
			}
		},
	}, {
		wording: `the operator('s|’s) cache of KIND lags by <duration>`,
		help:    "Each later change of that kind reaches the operator's cache and watches that late. An operator that starts has a fresh cache.",
		example: `the operator's cache of StackitMachine lags by 30 seconds`,
		act: func(a *args) action {
			written, lag := a.kind(), a.span()
			return func(s *scene) error {
				kind, err := s.kind(written)
				if err != nil {
					return err
				}
				s.mustApply(s.LagCache(kind.GroupKind(), lag), "no "+kind.Kind+" that the operator watches changed while it was in force")
				return nil
			}
		},
	}, {
		wording: `the API server recovers`,
		help:    "Lifts both.",
		example: `the API server recovers`,
		act: func(*args) action {
			return func(s *scene) error { s.RecoverAPI(); return nil }
		},
	}}
}
