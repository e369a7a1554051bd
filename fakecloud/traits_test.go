package fakecloud_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func addOne(vendor *fakecloud.Vendor, kind fakecloud.Kind) {
	table := fakecloud.NewTable(vendor, kind, fakecloud.Behaviour[vm]{
		Summary: func(*fakecloud.Item[vm]) fakecloud.Summary { return fakecloud.Summary{} },
	})
	vendor.Do(func() { table.Add("1", nil, vm{}) })
}

func TestTraitsAreEachVendorsOwn(t *testing.T) {
	cloud := fakecloud.New(fakecloud.Options{})
	plain, odd := cloud.AddVendor("Plain"), cloud.AddVendor("Odd")
	odd.SetTraits("droplet", fakecloud.Traits{Server: true, Slow: true})
	odd.SetTraits(fakecloud.Server, fakecloud.Traits{})
	for _, vendor := range []*fakecloud.Vendor{plain, odd} {
		addOne(vendor, fakecloud.Server)
		addOne(vendor, "droplet")
		addOne(vendor, "disk")
	}
	var servers []string
	for _, r := range cloud.Servers() {
		servers = append(servers, r.String())
	}
	ft.Equal(t, servers, []string{"Plain server 1", "Odd droplet 1"})
	ft.NoError(t, cloud.SetDelay(fakecloud.Delete, "droplet", time.Second))
	ft.Fails(t, cloud.SetDelay(fakecloud.Delete, "disk", time.Second), `"create droplet", "create server", "delete droplet", "delete server"`)
}

func TestTheRateLimitSparesAnyKindOfCredential(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.acme.SetTraits(fakecloud.Server, fakecloud.Traits{Credential: true})
	f.SetRateLimit(1, time.Minute)
	ft.Equal(t, f.createTimes(2), []int{http.StatusOK, http.StatusOK})
	ft.Equal(t, f.LastCall().IsWrite(), false)
	ft.Equal(t, f.LastCall().Changes[0].Traits().Unowned, true)
}
