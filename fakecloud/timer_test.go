package fakecloud_test

import (
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func (f *fixture) hasTimer() bool {
	_, ok := f.NextChange()
	return ok
}

func TestAnOperationCompletesOnTheDot(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.create("web")
	due, _ := f.NextChange()
	ft.Equal(t, due, ft.Start.Add(time.Minute))
	f.Pass(time.Minute - 1)
	ft.Equal(t, f.Only(fakecloud.Server).Running, false)
	f.Pass(1)
	ft.Equal(t, f.Only(fakecloud.Server).Running, true)
	ft.Equal(t, f.hasTimer(), false)

	f.deleteOnly()
	f.LastCallWas("delete server", "deleting server web")
	ft.Equal(t, f.Only(fakecloud.Server).Running, false)
	f.Pass(9 * time.Second)
	f.deleteOnly()
	f.LastCallWas("delete server")
	f.Pass(time.Second)
	ft.Equal(t, len(f.Resources()), 0)
}

func TestADelayAppliesToLaterOperations(t *testing.T) {
	var ready []string
	f := start(t, fakecloud.Options{OnChange: func(c fakecloud.Change) {
		if c.Resource.Running {
			ready = append(ready, c.Name)
		}
	}})
	f.create("usual")
	ft.NoError(t, f.SetDelay(fakecloud.Create, fakecloud.Server, time.Second))
	f.create("quick")
	ft.NoError(t, f.SetDelay(fakecloud.Create, fakecloud.Server, 0))
	f.create("instant")
	f.Pass(time.Hour)
	ft.Equal(t, ready, []string{"instant", "quick", "usual"})
}

func TestForeverLastsUntilRecovery(t *testing.T) {
	f := start(t, fakecloud.Options{})
	ft.NoError(t, f.SetDelay(fakecloud.Create, fakecloud.Server, fakecloud.Forever))
	f.create("web")
	f.Pass(1000 * time.Hour)
	ft.Equal(t, f.hasTimer(), false)
	ft.Equal(t, f.Only(fakecloud.Server).Running, false)
	f.Recover()
	ft.Equal(t, f.Only(fakecloud.Server).Running, true)
	f.create("next")
	ft.Equal(t, f.hasTimer(), true)
}

func TestADelayThatWouldDoNothingIsRefused(t *testing.T) {
	f := start(t, fakecloud.Options{})
	ft.Fails(t, f.SetDelay(fakecloud.Create, fakecloud.Firewall, time.Second), `"create firewall" is instant`)
	ft.Fails(t, f.SetDelay(fakecloud.Get, fakecloud.Server, time.Second), `"get server" is instant`)
	ft.Fails(t, f.SetDelay(fakecloud.Create, fakecloud.Server, -time.Second), "negative")

	fakecloud.NewTable(f.acme, fakecloud.Firewall, fakecloud.Behaviour[vm]{Delays: map[fakecloud.Verb]time.Duration{fakecloud.Create: 0}})
	ft.NoError(t, f.SetDelay(fakecloud.Create, fakecloud.Firewall, time.Second))
}

func TestRemovalCancelsTimers(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.create("web")
	ft.NoError(t, f.Delete(f.Only(fakecloud.Server).Ref))
	ft.Equal(t, f.hasTimer(), false)
}
