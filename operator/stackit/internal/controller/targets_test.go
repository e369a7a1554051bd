package controller

import "testing"

func TestPlaceholder(t *testing.T) {
	for _, tc := range []struct {
		prefixes []string
		want     string
	}{
		{[]string{"10.42.0.0/24"}, "10.42.0.10"},
		{[]string{"10.42.0.77/24"}, "10.42.0.10"},
		{[]string{"10.1.0.0/29", "fd00::/64", "nonsense", "10.2.0.16/28"}, "10.2.0.26"},
		{[]string{"255.255.255.252/30"}, "10.0.0.1"},
		{nil, "10.0.0.1"},
	} {
		if got := placeholder(tc.prefixes); len(got) != 1 || got[0].IP != tc.want {
			t.Errorf("%v: got %v, want %s", tc.prefixes, got, tc.want)
		}
	}
}
