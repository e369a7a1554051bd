package world

import (
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/clusterapi/standin"
	"github.com/seatrial/seatrial/internal/shape"
	"github.com/seatrial/seatrial/internal/trace"
)

// fieldsFromGoType is the annotation of a CRD whose schema is to be completed from the scheme.
const fieldsFromGoType = "seatrial.dev/fields-from-go-type"

// completeStandIns gives their real fields to the CRDs that ask for it.
func (b *Blueprint) completeStandIns() error {
	for _, site := range b.sites {
		for _, crd := range site.CRDs {
			if !metav1.HasAnnotation(crd.ObjectMeta, fieldsFromGoType) {
				continue
			}
			for _, version := range crd.Spec.Versions {
				goType := b.scheme.AllKnownTypes()[schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}]
				if goType == nil || version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
					return fmt.Errorf("the CRD %s has the annotation %s, so its version %s needs a schema, and a type that AddToScheme adds", crd.Name, fieldsFromGoType, version.Name)
				}
				version.Schema.OpenAPIV3Schema = new(shape.Complete(*version.Schema.OpenAPIV3Schema, shape.OfType(goType)))
			}
		}
	}
	return nil
}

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
