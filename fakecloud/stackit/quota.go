package stackit

import (
	"cmp"
	"net/http"

	"github.com/seatrial/seatrial/fakecloud"
)

// These limits stand in where a scenario sets none. They are not enforced.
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
		"networks":           quotaOf(a.networks, r),
		"nics":               {countLimit, nics},
		"publicIps":          quotaOf(a.publicIPs, r),
		"ram":                {sizeLimit, cpus * ramMBPerVCPU},
		"securityGroupRules": quotaOf(a.rules, r),
		"securityGroups":     quotaOf(a.groups, r),
		"snapshots":          {Limit: countLimit},
		"vcpu":               {countLimit, cpus},
		"volumes":            {countLimit, volumes},
	}}), nil
}

func (a *API) getLoadBalancerQuota(r *fakecloud.Request) (fakecloud.Reply, error) {
	q := quotaOf(a.balancers, r)
	return fakecloud.JSON(http.StatusOK, struct {
		Max       int    `json:"maxLoadBalancers"`
		Used      int    `json:"usedLoadBalancers"`
		ProjectID string `json:"projectId"`
		Region    string `json:"region"`
	}{q.Limit, q.Usage, a.projectID, region(r)}), nil
}

func quotaOf[T any](t *fakecloud.Table[T], r *fakecloud.Request) quota {
	q := quota{Limit: countLimit}
	if n, ok := t.Quota(); ok {
		q.Limit = n
	}
	for _, it := range inRegion(t, r) {
		if it.Origin() != fakecloud.ByCloud {
			q.Usage++
		}
	}
	return q
}

func overQuota(kind fakecloud.Kind, e *fakecloud.Error) {
	switch kind {
	case fakecloud.PublicIP, fakecloud.LoadBalancer, fakecloud.LoadBalancerPort, fakecloud.LoadBalancerTarget:
		e.Status = http.StatusTooManyRequests
	default:
		e.Status = http.StatusForbidden
	}
}

// needRoomFor checks the quotas of a load balancer's children, before its spec is replaced.
func (a *API) needRoomFor(after, before lbSpec) error {
	more := 0
	for _, pool := range after.TargetPools {
		more += len(pool.Targets)
	}
	for _, pool := range before.TargetPools {
		more -= len(pool.Targets)
	}
	return cmp.Or(a.listeners.NeedRoom(len(after.Listeners)-len(before.Listeners)), a.targets.NeedRoom(more))
}

func inRegion[T any](t *fakecloud.Table[T], r *fakecloud.Request) []*fakecloud.Item[T] {
	return t.Where(func(it *fakecloud.Item[T]) bool { return isIn(it.Entry, region(r)) })
}
