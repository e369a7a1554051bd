package fieldcheck

import (
	"encoding/json"
	"iter"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/cloudref"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/shape"
)

// among returns the shapes that the resources have in some fakes. A step that names a cloud is about that one alone.
func among(all script.ResourceShapes, fakes []fakecloud.Declaration, which cloudref.Resources) (held, drafts []shape.Kind) {
	for _, fake := range fakes {
		found, holds := all[fakecloud.Ref{Vendor: fake.Vendor, Kind: which.Kind}]
		if holds && (which.Cloud == "" || which.Cloud == fake.Vendor) {
			held, drafts = append(held, found.Held), append(drafts, found.Draft)
		}
	}
	return held, drafts
}

// AboutResources checks the fields that a step looks at or changes in cloud resources.
// Once it runs, they must be those of a cloud that the scenario uses.
func AboutResources(a *script.Args, which cloudref.Resources, u Usage, run func(*script.Scene) error) func(*script.Scene) error {
	shapes := a.Vocabulary.ResourceShapes()
	possible, _ := among(shapes, a.Vocabulary.Fakes, which)
	mustSuit(a, u, possible)
	return u.checkFirst(func(s *script.Scene) subject {
		about := subject{possible, func() iter.Seq[document.Fields] { return resourceHistory(s, which.Kind) }}
		if len(possible) > 1 {
			about.kinds, _ = among(shapes, cloudref.FakesInUse(s), which)
		}
		return about
	}, run)
}

// Draft reads the doc string after "with:" of a step that creates a resource.
// The function that it returns gives the JSON, once the vendor is known.
func Draft(a *script.Args, which cloudref.Resources) func(vendor string) (json.RawMessage, error) {
	fields := a.DocumentAfter("with:")
	if fields == nil {
		return func(string) (json.RawMessage, error) { return nil, nil }
	}
	u, shapes := DocumentUsage(a), a.Vocabulary.ResourceShapes()
	_, possible := among(shapes, a.Vocabulary.Fakes, which)
	mustSuit(a, u, possible)
	return func(vendor string) (json.RawMessage, error) {
		_, actual := among(shapes, a.Vocabulary.Fakes, cloudref.Resources{Kind: which.Kind, Cloud: vendor})
		return json.RawMessage(document.Show(fields)), script.AsMistake(u.suits(actual))
	}
}
