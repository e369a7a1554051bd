package cloud

import (
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
)

// Kinds returns the kinds that a user can name: the built-in ones, and then the others that some fakes hold or name calls after.
// A built-in kind that no fake has is among them, so that a scenario for any cloud can ask whether it applies.
func Kinds(fakes []fakecloud.Declaration) []fakecloud.Kind {
	kinds := fakecloud.Kinds()
	add := func(kind fakecloud.Kind) {
		if kind != "" && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	for _, fake := range fakes {
		for _, kind := range fake.Kinds {
			add(kind)
		}
		for _, route := range fake.Routes {
			add(route.Kind)
		}
	}
	return kinds
}

// Catalogues returns the kinds of entry that a scenario can have some fakes offer, sorted.
func Catalogues(fakes []fakecloud.Declaration) []fakecloud.Kind {
	var kinds []fakecloud.Kind
	for _, fake := range fakes {
		kinds = append(kinds, fake.Catalogues...)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
