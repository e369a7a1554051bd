package script

import (
	"fmt"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/shape"
)

// ResourceShape is one vendor's kind of resource, as the inventory holds it and as a step may create it.
type ResourceShape struct{ Held, Draft shape.Kind }

// ResourceShapes holds the shapes of each vendor's kinds. Its keys have no ID.
type ResourceShapes map[fakecloud.Ref]ResourceShape

func newResourceShapes(fakes []fakecloud.Declaration) ResourceShapes {
	all := ResourceShapes{}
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
			all[fakecloud.Ref{Vendor: fake.Vendor, Kind: kind}] = ResourceShape{
				Held:  shape.Kind{Name: name, Self: self, Attached: attached},
				Draft: shape.Kind{Name: name, Self: draft},
			}
		}
	}
	return all
}
