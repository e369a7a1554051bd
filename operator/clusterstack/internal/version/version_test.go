package version_test

import (
	"cmp"
	"fmt"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/operator/clusterstack/internal/version"
)

// dotted has few choices for each part, so that two draws often agree in some.
var dotted = rapid.StringMatching(`v(0?[0-2]|10|[0-9]{9})(-(alpha|beta|stable|\w{1,4})\.(0?[09]|10|[0-9]{22}|\w{1,4}))?`)

var versions = rapid.Custom(func(t *rapid.T) version.Version { return parse(t, dotted.Draw(t, "text")) })

func parse(t rapid.TB, text string) version.Version {
	t.Helper()
	v, err := version.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestPrintingNormalises(t *testing.T) {
	for text, want := range map[string][2]string{
		"v0":             {"v0", "v0"},
		"v01":            {"v1", "v1"},
		"v1-stable.3":    {"v1", "v1"},
		"v1-alpha.1":     {"v1-alpha.1", "v1-alpha-1"},
		"v0-sha.0396014": {"v0-sha.0396014", "v0-sha-0396014"},
		"v2-My_rc.A_1":   {"v2-My_rc.A_1", "v2-My_rc-A_1"},
	} {
		if v := parse(t, text); [2]string{v.String(), v.Dashed()} != want {
			t.Errorf("%s: got %s and %s, want %s", text, v, v.Dashed(), want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{
		"", "v", "1", "V1", "v1.0", "v-1", "v1-alpha", "v1-alpha.", "v1-.1", "v1-alpha-1", "v1-alpha.1.0",
		" v1", "v1\n", "v1-älpha.1", "v99999999999999999999",
	} {
		if v, err := version.Parse(text); err == nil {
			t.Errorf("%q was read as %s", text, v)
		}
	}
}

func TestOrder(t *testing.T) {
	rising := []string{
		"v0-sha.3960147", "v0", "v1-alpha.9", "v1-alpha.10", "v1-alpha.100000000000000000000",
		"v1-alpha.1a", "v1-alpha.a", "v1-beta.1", "v1", "v2", "v10-alpha.0", "v10",
	}
	for i, a := range rising {
		for j, b := range rising {
			if got := version.Compare(parse(t, a), parse(t, b)); got != cmp.Compare(i, j) {
				t.Errorf("Compare(%s, %s) = %d", a, b, got)
			}
		}
	}
}

func TestAPrintedVersionReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := versions.Draw(t, "version")
		if again := parse(t, v.String()); again != v {
			t.Fatalf("%s was read as %#v", v, again)
		}
		if _, err := version.Parse(v.Dashed()); (err == nil) != v.IsStable() {
			t.Fatalf("reading %s as dotted: %v", v.Dashed(), err)
		}
	})
}

func TestTheOrderIsTotal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		alike := rapid.Custom(func(t *rapid.T) version.Version {
			return parse(t, rapid.StringMatching(`v1-rc\.[019a]{1,3}`).Draw(t, "text"))
		})
		from := rapid.SampledFrom([]*rapid.Generator[version.Version]{versions, alike}).Draw(t, "from")
		a, b, c := from.Draw(t, "a"), from.Draw(t, "b"), from.Draw(t, "c")
		ab := version.Compare(a, b)
		switch {
		case (ab == 0) != (a == b):
			t.Fatal("only equal versions may tie")
		case ab != -version.Compare(b, a):
			t.Fatal("the order depends on which comes first")
		case ab == version.Compare(b, c) && ab != version.Compare(a, c):
			t.Fatal("the order is not transitive")
		}
	})
}

func TestNumbersCompareByValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom([]string{"v%s", "v00%s", "v%s-rc.1", "v1-rc.%s"}).Draw(t, "format")
		m, n := rapid.IntRange(0, 9999999).Draw(t, "m"), rapid.IntRange(0, 9999999).Draw(t, "n")
		a, b := parse(t, fmt.Sprintf(format, strconv.Itoa(m))), parse(t, fmt.Sprintf(format, strconv.Itoa(n)))
		if got := version.Compare(a, b); got != cmp.Compare(m, n) {
			t.Fatalf("Compare(%s, %s) = %d", a, b, got)
		}
	})
}
