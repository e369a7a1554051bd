package world

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/internal/standin"
	"github.com/seatrial/seatrial/harness/trace"
)

// addStandIns offers the kinds that cluster templates carry, unless a family has brought its own.
func (s *site) addStandIns() {
	for _, crd := range standin.CRDs() {
		if !slices.ContainsFunc(s.CRDs, func(own *apiextensionsv1.CustomResourceDefinition) bool { return own.Name == crd.Name }) {
			s.CRDs = append(s.CRDs, crd)
		}
	}
}

func (w *World) newStandIns(seed uint64) (*standin.Providers, error) {
	c, err := w.newClient(trace.ClusterAPI)
	return standin.New(standin.Options{
		Store: w.store, Client: c, Scheduler: w.scheduler, Now: w.clock.Now, Seed: seed, Record: w.Record,
		UnderTest: func(kind schema.GroupKind) bool { return w.MemberOf(kind) != nil },
	}), err
}

// InertKinds returns the kinds of add-on that the scenario has stored. Nothing acts on them.
func (w *World) InertKinds() []string { return w.standIns.Inert() }
