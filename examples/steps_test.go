package examples

import (
	"context"
	"fmt"

	"github.com/cucumber/godog"

	"github.com/seatrial/seatrial"
	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/steps"
)

var ownSteps = []steps.Step{{
	Wording:   `the server "NAME" is up`,
	Help:      "The server of that name has booted.",
	Example:   `the server "default.demo-cp-0" is up`,
	Assertion: true,
	Bind: func(a steps.Args) steps.Action {
		name := a.Text("NAME")
		return func(_ context.Context, w *world.World) error {
			for _, server := range w.Cloud().ResourcesOf(fakecloud.Server) {
				if server.Name == name && server.Running {
					return nil
				}
			}
			return fmt.Errorf("no server %q is running", name)
		}
	},
}}

func godogSteps(sc *godog.ScenarioContext) {
	sc.Step(`^the bill comes to (\d+) coins?$`, func(ctx context.Context, coins int) error {
		if bill := len(seatrial.World(ctx).Cloud().Resources()); bill != coins {
			return fmt.Errorf("at a coin for each resource, it comes to %d", bill)
		}
		return nil
	})
}
