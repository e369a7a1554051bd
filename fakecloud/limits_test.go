package fakecloud_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func (f *fixture) getNewest() int {
	all := f.Resources()
	status, _ := f.send(http.MethodGet, "/vms/"+all[len(all)-1].ID, "")
	return status
}

func TestReadsMissANewResourceForAWhile(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.create("old")
	f.Hide(fakecloud.Server, func(c fakecloud.Caller) bool { return c.Name == "other" }, time.Hour)
	f.Hide(fakecloud.Server, nil, time.Minute)
	ft.Equal(t, f.getNewest(), 200)
	f.create("new")
	f.Pass(time.Minute - 1)
	ft.Equal(t, f.getNewest(), 404)
	f.Pass(1)
	ft.Equal(t, f.getNewest(), 200)

	ft.OK(f.Create("Acme", fakecloud.Server, "theirs", nil))(t)
	ft.Equal(t, f.getNewest(), 404)
	f.Recover()
	ft.Equal(t, f.getNewest(), 200)
	f.create("later")
	ft.Equal(t, f.getNewest(), 200)
}

func TestWritesFindAHiddenResource(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.Hide(fakecloud.Server, nil, time.Minute)
	f.create("web")
	f.deleteOnly()
	f.LastCallWas("delete server", "deleting server web")
}

func TestTheRateLimitIsAWindow(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.SetRateLimit(2, time.Minute)
	ft.Equal(t, f.createTimes(3), []int{200, 200, 429})
	ft.Equal(t, f.LastCall().Faulted, true)
	f.Pass(time.Minute - 1)
	ft.Equal(t, f.create("web"), 429)
	f.Pass(1)
	ft.Equal(t, f.createTimes(3), []int{200, 200, 429})
	f.Recover()
	ft.Equal(t, f.create("web"), 200)
	ft.Equal(t, len(f.Resources()), 5)
}

func TestAQuotaCountsUntilAResourceIsGone(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.SetQuota(fakecloud.Server, 1)
	ft.Equal(t, f.createTimes(2), []int{200, 403})
	f.LastCallWas("create server")
	f.deleteOnly()
	ft.Equal(t, f.create("web"), 403)
	f.Pass(10 * time.Second)
	ft.Equal(t, f.create("web"), 200)

	ft.OK(f.Create("Acme", fakecloud.Server, "theirs", nil))(t)
	ft.Equal(t, f.getNewest(), 200)
	f.Recover()
	ft.Equal(t, f.create("web"), 200)
}

func TestASettingSaysWhetherItMattered(t *testing.T) {
	for name, set := range map[string]func(*fixture) *fakecloud.Setting{
		"a quota":      func(f *fixture) *fakecloud.Setting { return f.SetQuota(fakecloud.Server, 1) },
		"a rate limit": func(f *fixture) *fakecloud.Setting { return f.SetRateLimit(1, time.Minute) },
		"hiding":       func(f *fixture) *fakecloud.Setting { return f.Hide(fakecloud.Server, nil, time.Minute) },
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, fakecloud.Options{})
			setting := set(f)
			ft.Equal(t, setting.Applied(), false)
			f.createTimes(2)
			ft.Equal(t, setting.Applied(), true)
		})
	}
}

func TestAFakeDeclaresWhatItHoldsAndAnswers(t *testing.T) {
	acme := start(t, fakecloud.Options{}).Declarations()[0]
	ft.Equal(t, []bool{acme.Holds(fakecloud.Server), acme.Holds(fakecloud.Firewall)}, []bool{true, false})
	ft.Equal(t, []bool{acme.Answers(fakecloud.Create, ""), acme.Answers(fakecloud.Attach, fakecloud.Server)}, []bool{true, false})
}
