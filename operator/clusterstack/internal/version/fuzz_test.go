package version_test

import (
	"testing"

	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

// FuzzParseName holds that what is read can be written in both forms and read back, and that two releases have an order.
func FuzzParseName(f *testing.F) {
	f.Add("docker-ferrol-1-27-v1", "docker-ferrol-1-27-v1-alpha-2")
	f.Add("a-b-01-2-v01-stable-3", "a-b-1-2-v1-sha-0a1b")
	f.Add("a-b-1-2-v0-x-007", "a-b-1-2-v0-x-7")
	f.Fuzz(func(t *testing.T, first, second string) {
		a, err := version.ParseName(first)
		if err != nil {
			return
		}
		named, errName := version.ParseName(a.Series.Name(a.Version))
		classed, errClass := version.ParseClass(a.Series.Class(a.Version))
		dotted, errDotted := version.Parse(a.Version.String())
		if named != a || classed != a || dotted != a.Version {
			t.Errorf("%+v reads back as %+v (%v), %+v (%v) and %+v (%v)", a, named, errName, classed, errClass, dotted, errDotted)
		}
		if b, err := version.ParseName(second); err == nil {
			order := version.Compare(a.Version, b.Version)
			if order != -version.Compare(b.Version, a.Version) || (order == 0) != (a.Version == b.Version) {
				t.Errorf("%v and %v compare as %d", a.Version, b.Version, order)
			}
		}
	})
}
