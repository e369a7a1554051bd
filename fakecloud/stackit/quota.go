package stackit

import (
	"net/http"

	"github.com/seatrial/seatrial/fakecloud"
)

// Quotas are reported and not enforced, so the limits are far above any scenario.
const (
	countLimit   = 10_000
	sizeLimit    = 10_000_000
	ramMBPerVCPU = 2048
)

type quota struct {
	Limit int `json:"limit"`
	Usage int `json:"usage"`
}

func (a *API) serveQuotas(iaas, lb fakecloud.Router) {
	iaas.Handle("GET /quotas", fakecloud.Get, fakecloud.Quota, a.getQuotas)
	lb.Handle("GET /quota", fakecloud.Get, fakecloud.Quota, a.getLoadBalancerQuota)
}

func (a *API) getQuotas(r *fakecloud.Request) (fakecloud.Reply, error) {
	var cpus, nics, volumes, gigabytes int
	for _, s := range inRegion(a.servers, r) {
		cpus += vCPUs(s.Data.MachineType)
		nics += len(s.Data.NICs)
		if volume := s.Data.BootVolume; volume != nil {
			volumes++
			gigabytes += volume.Size
		}
	}
	return fakecloud.JSON(http.StatusOK, map[string]map[string]quota{"quotas": {
		"backupGigabytes":    {Limit: sizeLimit},
		"backups":            {Limit: countLimit},
		"gigabytes":          {sizeLimit, gigabytes},
		"networks":           {countLimit, len(inRegion(a.networks, r))},
		"nics":               {countLimit, nics},
		"publicIps":          {countLimit, len(inRegion(a.publicIPs, r))},
		"ram":                {sizeLimit, cpus * ramMBPerVCPU},
		"securityGroupRules": {countLimit, len(inRegion(a.rules, r))},
		"securityGroups":     {countLimit, len(inRegion(a.groups, r))},
		"snapshots":          {Limit: countLimit},
		"vcpu":               {countLimit, cpus},
		"volumes":            {countLimit, volumes},
	}}), nil
}

func (a *API) getLoadBalancerQuota(r *fakecloud.Request) (fakecloud.Reply, error) {
	return fakecloud.JSON(http.StatusOK, struct {
		Max       int    `json:"maxLoadBalancers"`
		Used      int    `json:"usedLoadBalancers"`
		ProjectID string `json:"projectId"`
		Region    string `json:"region"`
	}{countLimit, len(inRegion(a.balancers, r)), a.projectID, region(r)}), nil
}

func inRegion[T any](t *fakecloud.Table[T], r *fakecloud.Request) []*fakecloud.Item[T] {
	return t.Where(func(it *fakecloud.Item[T]) bool { return isIn(it.Entry, region(r)) })
}
