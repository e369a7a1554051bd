package spelling

import "testing"

func TestDistance(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"", "", 0},
		{"Given", "given", 0},
		{"", "When", 4},
		{"Wen", "When", 1},
		{"Gvien", "Given", 1},
		{"Szenario", "Scénario", 2},
		{"kitten", "sitting", 3},
	} {
		if got, back := Distance(c.a, c.b), Distance(c.b, c.a); got != c.want || back != c.want {
			t.Errorf("%q and %q are %d and %d apart, want %d", c.a, c.b, got, back, c.want)
		}
	}
}

func TestSlip(t *testing.T) {
	known := []string{"demo", "demo-cp-0", "demo-credentials"}
	for word, want := range map[string]string{
		"dmeo": "demo", "Demo": "demo", "demo-credentails": "demo-credentials", "demo-crednetails": "demo-credentials",
		"demo": "", "demo-cp-1": "", "mode": "", "demo-kubeconfig": "",
	} {
		if got, found := Slip(word, known); got != want || found != (want != "") {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
