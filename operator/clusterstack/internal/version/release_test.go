package version_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

var ferrol = version.Series{Provider: "docker", Stack: "ferrol", Major: 1, Minor: 27}

func TestNames(t *testing.T) {
	for name, want := range map[string]struct{ release, class bool }{
		"docker-ferrol-1-27-v1":             {true, true},
		"docker-ferrol-1-27-v10":            {true, true},
		"docker-ferrol-1-27-v1-alpha-0":     {release: true},
		"docker-ferrol-1-27-v0-sha-hipstsw": {release: true},
		"docker-ferrol-1-27-v0-sha.hipstsw": {class: true},
		"docker-my-stack-1-27-v1":           {},
		"docker-ferrol-1.27-v1":             {},
		"docker-ferrol-1-27-v1-alpha":       {},
		"docker-ferrol-1-27-1":              {},
		"docker-ferrol-1-x-v1":              {},
		"-ferrol-1-27-v1":                   {},
		"":                                  {},
	} {
		if got, err := version.ParseName(name); (err == nil) != want.release || err == nil && got.Series != ferrol {
			t.Errorf("%q as a release: got %v, %v", name, got, err)
		}
		if got, err := version.ParseClass(name); (err == nil) != want.class || err == nil && got.Series != ferrol {
			t.Errorf("%q as a class: got %v, %v", name, got, err)
		}
	}
}

func TestNewSeries(t *testing.T) {
	if got, err := version.NewSeries("docker", "ferrol", "1.27"); got != ferrol {
		t.Errorf("got %v, %v", got, err)
	}
	for _, spec := range [][3]string{
		{"", "ferrol", "1.27"}, {"my-cloud", "ferrol", "1.27"}, {"docker", "my-stack", "1.27"},
		{"docker", "ferrol", "1"}, {"docker", "ferrol", "1.0"}, {"docker", "ferrol", "0.27"}, {"docker", "ferrol", "1.27.3"},
	} {
		if got, err := version.NewSeries(spec[0], spec[1], spec[2]); err == nil {
			t.Errorf("%q gave %v", spec, got)
		}
	}
}

func TestASeriesOwnsOnlyTheNamesThatItWouldGiveAnObject(t *testing.T) {
	for name, want := range map[string]bool{
		"docker-ferrol-1-27-v1":          true,
		"docker-ferrol-1-27-v1-rc-01":    true,
		"docker-ferrol-1-27-v01":         false,
		"docker-ferrol-1-027-v1":         false,
		"docker-ferrol-1-27-v1-stable-3": false,
		"docker-ferrol-1-27-v1-RC-1":     false,
		"docker-ferrol-1-27-v1-rc-a_b":   false,
		"docker-ferrol-1-28-v1":          false,
		"docker-other-1-27-v1":           false,
	} {
		if _, got := ferrol.VersionOf(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAReleaseAndItsClassHaveOneIdentity(t *testing.T) {
	word, number := rapid.StringMatching(`[a-z0-9.]{1,6}`), rapid.IntRange(1, 200)
	rapid.Check(t, func(t *rapid.T) {
		s := version.Series{Provider: word.Draw(t, "provider"), Stack: word.Draw(t, "stack"), Major: number.Draw(t, "major"), Minor: number.Draw(t, "minor")}
		want := version.Release{Series: s, Version: versions.Draw(t, "version")}
		if got, err := version.ParseName(s.Name(want.Version)); got != want {
			t.Fatalf("the name gave %v, %v", got, err)
		}
		if got, err := version.ParseClass(s.Class(want.Version)); got != want {
			t.Fatalf("the class gave %v, %v", got, err)
		}
	})
}

// The model splits on dashes, where the parser uses patterns.
func TestADamagedNameIsReadExactlyWhenItsPartsAreValid(t *testing.T) {
	isNumber := func(part string) bool {
		_, err := strconv.ParseUint(part, 10, 32)
		return err == nil
	}
	isWord := func(part string) bool { return part != "" && !strings.ContainsAny(part, ". ") }
	rapid.Check(t, func(t *rapid.T) {
		name := []byte(rapid.SampledFrom([]string{"a-b-1-27-v1", "a-b-1-27-v1-rc-2"}).Draw(t, "name"))
		for range rapid.IntRange(0, 3).Draw(t, "edits") {
			at := rapid.IntRange(0, len(name)-1).Draw(t, "at")
			name = slices.Replace(name, at, at+1, []byte(rapid.StringMatching(`[-.v0x_ ]{0,2}`).Draw(t, "with"))...)
		}
		p := strings.Split(string(name), "-")
		valid := (len(p) == 5 || len(p) == 7 && isWord(p[5]) && isWord(p[6])) &&
			p[0] != "" && p[1] != "" && isNumber(p[2]) && isNumber(p[3]) && strings.HasPrefix(p[4], "v") && isNumber(p[4][1:])
		if _, err := version.ParseName(string(name)); (err == nil) != valid {
			t.Fatalf("%q: %v", name, err)
		}
	})
}
