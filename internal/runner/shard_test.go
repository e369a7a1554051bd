package runner_test

import (
	"testing"

	"github.com/seatrial/seatrial/internal/runner"
)

func TestShard(t *testing.T) {
	for text, want := range map[string]string{
		"1/1": "xxxxxx", "1/3": "x..x..", "3/3": "..x..x", " 2 / 4 ": ".x...x", "9/9": "......",
		"0/3": "", "4/3": "", "1": "", "1/0": "", "a/b": "", "-1/2": "", "": "",
	} {
		var shard runner.Shard
		got := ""
		if shard.Set(text) == nil {
			for place := range 6 {
				got += map[bool]string{true: "x", false: "."}[shard.Has(place)]
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
