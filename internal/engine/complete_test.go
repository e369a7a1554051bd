package engine_test

import (
	"slices"
	"testing"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/kits"
)

func TestCompletion(t *testing.T) {
	vocabulary := engine.New(engine.Options{Subject: kits.Subject()}).Vocabulary
	objects := []object.Key{object.ClusterKey("default", "demo"), {Kind: "Secret", Namespace: "team", Name: "key"}}
	for typed, want := range map[string][]string{
		`the cloud rec`:                            {"overs"},
		`THE OPERATOR ST`:                          {"arts", "ops"},
		`a ready L`:                                {"inode "},
		`I delete Cl`:                              {"uster "},
		`I pause Cluster "`:                        {`demo"`, `team/key"`},
		`the cloud fails "delete ser`:              {`ver" `},
		`the cloud fails "*" with 500 tw`:          {"ice"},
		`within 2 minutes Cluster "demo" is b`:     {"eing "},
		`within 2 minutes I del`:                   nil,
		`the cloud has at least 2 load balancer t`: {"arget", "arget "},
	} {
		var got []string
		for _, whole := range engine.Complete(vocabulary, typed, objects) {
			got = append(got, whole[len(typed):])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
