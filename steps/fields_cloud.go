package steps

import (
	"encoding/json"
	"fmt"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/shape"
)

// resourceShape is one vendor's kind of resource, as the inventory holds it and as a step may create it.
type resourceShape struct{ held, draft shape.Kind }

// resourceShapes holds the shapes of each vendor's kinds. Its keys have no ID.
type resourceShapes map[fakecloud.Ref]resourceShape

func newResourceShapes(fakes []fakecloud.Declaration) resourceShapes {
	all := resourceShapes{}
	for _, fake := range fakes {
		data := map[fakecloud.Kind]*shape.Shape{}
		var attached *shape.Shape
		for _, kind := range fake.Kinds {
			data[kind] = shape.OfType(fake.Shape(kind).Data)
			attached = shape.Union(attached, data[kind])
		}
		for kind, self := range data {
			name, draft := fmt.Sprintf("a %s %s", fake.Vendor, kind), shape.Anything
			if input := fake.Shape(kind).Input; input != nil {
				draft = shape.Union(self, shape.OfInput(input)).With("parent", shape.Anything)
			}
			all[fakecloud.Ref{Vendor: fake.Vendor, Kind: kind}] = resourceShape{
				held:  shape.Kind{Name: name, Self: self, Attached: attached},
				draft: shape.Kind{Name: name, Self: draft},
			}
		}
	}
	return all
}

// among returns the shapes that the resources have in some fakes. A step that names a cloud is about that one alone.
func (all resourceShapes) among(fakes []fakecloud.Declaration, which resources) (held, drafts []shape.Kind) {
	for _, fake := range fakes {
		found, holds := all[fakecloud.Ref{Vendor: fake.Vendor, Kind: which.kind}]
		if holds && (which.cloud == "" || which.cloud == fake.Vendor) {
			held, drafts = append(held, found.held), append(drafts, found.draft)
		}
	}
	return held, drafts
}

// aboutResources checks the fields that a step looks at or changes in cloud resources.
// Once it runs, they must be those of a cloud that the scenario uses.
func (a *args) aboutResources(which resources, u usage, run func(*scene) error) func(*scene) error {
	shapes := a.engine.resourceShapes()
	possible, _ := shapes.among(a.engine.fakes, which)
	a.mustSuit(u, possible)
	return u.checkFirst(func(s *scene) subject {
		about := subject{possible, func() []document.Fields { return s.resourceHistory(which.kind) }}
		if len(possible) > 1 {
			about.kinds, _ = shapes.among(s.fakesInUse(), which)
		}
		return about
	}, run)
}

// draft reads the doc string after "with:" of a step that creates a resource.
// The function that it returns gives the JSON, once the vendor is known.
func (a *args) draft(which resources) func(vendor string) (json.RawMessage, error) {
	fields := a.documentAfter("with:")
	if fields == nil {
		return func(string) (json.RawMessage, error) { return nil, nil }
	}
	u, shapes := a.documentUsage(), a.engine.resourceShapes()
	_, possible := shapes.among(a.engine.fakes, which)
	a.mustSuit(u, possible)
	return func(vendor string) (json.RawMessage, error) {
		_, actual := shapes.among(a.engine.fakes, resources{kind: which.kind, cloud: vendor})
		return json.RawMessage(document.Show(fields)), mistaken(u.suits(actual))
	}
}
