package linode

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	createAction   = "linode_create"
	bootAction     = "linode_boot"
	shutdownAction = "linode_shutdown"
	diskAction     = "disk_create"

	jobStarted = "started"
)

var recordedActions = []string{createAction, bootAction, shutdownAction, diskAction}

// event follows one job of an instance. The SDK's waiters poll these.
type event struct {
	ID              int    `json:"id"`
	Action          string `json:"action"`
	Status          string `json:"status"`
	PercentComplete int    `json:"percent_complete"`
	Entity          entity `json:"entity"`
	// SecondaryEntity is the disk, for a job that makes one.
	SecondaryEntity *entity `json:"secondary_entity"`
	Created         string  `json:"created"`
}

func (a *API) serveEvents(account fakecloud.Router) {
	account.Handle("GET /account/events", fakecloud.Get, fakecloud.Server, a.listEvents)
	account.Handle("GET /account/events/{event}", fakecloud.Get, fakecloud.Server, a.getEvent)
}

// beginJob returns the event of a new job, or that of the same job if it is under way already.
func (a *API) beginJob(i *fakecloud.Item[instance], action string) *event {
	if e := a.jobUnderWay(i, action); e != nil {
		return e
	}
	e := &event{ID: a.nextID(), Action: action, Status: jobStarted, Entity: instanceEntity(i), Created: a.now()}
	a.events[i.Entry] = append(a.events[i.Entry], e)
	return e
}

func (a *API) endJob(i *fakecloud.Item[instance], action string, succeeded bool) {
	switch e := a.jobUnderWay(i, action); {
	case e == nil:
	case succeeded:
		e.Status, e.PercentComplete = "finished", 100
	default:
		e.Status = "failed"
	}
}

func (a *API) jobUnderWay(i *fakecloud.Item[instance], action string) *event {
	for _, e := range a.events[i.Entry] {
		if e.Action == action && e.Status == jobStarted {
			return e
		}
	}
	return nil
}

// allEvents returns the newest first.
func (a *API) allEvents() []*event {
	var all []*event
	for _, i := range a.instances.Where(nil) {
		all = append(all, a.events[i.Entry]...)
	}
	slices.SortFunc(all, func(x, y *event) int { return y.ID - x.ID })
	return all
}

// listEvents serves only a filter on a recorded action. Any other list would lack
// events that Linode has, and a caller would wait for those in vain.
func (a *API) listEvents(r *fakecloud.Request) (fakecloud.Reply, error) {
	var wanted struct{ Action string }
	if json.Unmarshal([]byte(r.Header.Get(filterField)), &wanted) != nil || !slices.Contains(recordedActions, wanted.Action) {
		return fakecloud.Reply{}, fakecloud.Unmodelled("a list of events, unless its filter's action is one of %s", strings.Join(recordedActions, ", "))
	}
	return paged(r, a.allEvents(), "action", "created", "id", "entity.id", "entity.type")
}

func (a *API) getEvent(r *fakecloud.Request) (fakecloud.Reply, error) {
	for _, e := range a.allEvents() {
		if strconv.Itoa(e.ID) == r.PathValue("event") {
			return ok(e)
		}
	}
	return fakecloud.Reply{}, usual(http.StatusNotFound)
}
