package steps_test

import "testing"

func TestAStepIsToldFromDescription(t *testing.T) {
	for text, want := range map[string]bool{
		`the operator stops`:                                  true,
		`the cloud fails "create loadbalancer" with 500`:      true,
		`the cloud fials "create server" with 500`:            true,
		`teh clowd fails "create server" with 500 twice`:      true,
		`the cloud fails "create server" 500`:                 true,
		`the cloud fails "create server" with 500.`:           true,
		`the cloud fails “create server” with 500`:            true,
		`the operater stops`:                                  true,
		`the cloud has no servres`:                            true,
		`the cloud has 2 toasters`:                            true,
		`the cloud has ${n} servers`:                          true,
		`from now on the clowd has at most 1 server`:          true,
		`within 5 minuets Cluster "demo" is gone`:             true,
		`Secret "a" in the garden cluster exsts`:              true,
		`I apply "missing.yaml"`:                              true,
		`The operator stops.`:                                 false,
		`the cloud has no way to tell`:                        false,
		`For a while the cloud is down`:                       false,
		`From now on nothing should change`:                   false,
		`If possible, the operator should keep its address`:   false,
		`All checks pass`:                                     false,
		`The cloud fails once with 500, and then recovers.`:   false,
		`Seen in 2024, when "create server" was rate-limited`: false,
	} {
		if got := toyEngine.ResemblesStep(text); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
