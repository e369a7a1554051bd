package linode

import (
	"cmp"

	"github.com/seatrial/seatrial/fakecloud"
)

const usualMaintenancePolicy = "linode/migrate"

// instanceSpec holds what an update may change.
type instanceSpec struct {
	instanceNames
	Alerts            alerts  `json:"alerts"`
	Backups           backups `json:"backups"`
	WatchdogEnabled   bool    `json:"watchdog_enabled"`
	MaintenancePolicy string  `json:"maintenance_policy"`
}

type instanceNames struct {
	Label string       `json:"label"`
	Group string       `json:"group"`
	Tags  many[string] `json:"tags"`
}

func (n instanceNames) label() string { return n.Label }

type alerts struct {
	CPU           int `json:"cpu"`
	IO            int `json:"io"`
	NetworkIn     int `json:"network_in"`
	NetworkOut    int `json:"network_out"`
	TransferQuota int `json:"transfer_quota"`
}

type backups struct {
	Enabled   bool `json:"enabled"`
	Available bool `json:"available"`
	Schedule  struct {
		Day    *string `json:"day"`
		Window *string `json:"window"`
	} `json:"schedule"`
	LastSuccessful *string `json:"last_successful"`
}

func newInstanceSpec(req instanceRequest, plan instanceType) instanceSpec {
	return instanceSpec{
		instanceNames:     req.instanceNames,
		Alerts:            alerts{CPU: 90 * plan.VCPUs, IO: 10000, NetworkIn: 10, NetworkOut: 10, TransferQuota: 80},
		Backups:           backups{Enabled: req.BackupsEnabled},
		WatchdogEnabled:   true,
		MaintenancePolicy: cmp.Or(req.MaintenancePolicy, usualMaintenancePolicy),
	}
}

func (a *API) checkInstance(self *fakecloud.Item[instance], s *instanceSpec) error {
	return cmp.Or(instanceLabel.check(s.Label), checkUnique(a.instances, self, s.Label, "linodes"), checkTags(s.Tags),
		oneOf("maintenance_policy", s.MaintenancePolicy, usualMaintenancePolicy, "linode/power_off_on"))
}

func (a *API) updateInstance(r *fakecloud.Request, i *fakecloud.Item[instance]) (fakecloud.Reply, error) {
	return answer(i, update(a, r, &i.Data.instanceSpec, &i.Data.stamps, func(s *instanceSpec) error {
		// Of the backups, only the schedule can be written.
		schedule := s.Backups.Schedule
		s.Backups = i.Data.Backups
		s.Backups.Schedule = schedule
		return a.checkInstance(i, s)
	}))
}
