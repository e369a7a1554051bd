package stackit

import (
	"net/http"
	"regexp"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

var (
	uuidPattern = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	namePattern = regexp.MustCompile(`^[A-Za-z0-9]+([ /._-]*[A-Za-z0-9]+)*$`)
)

const (
	maxNameLength        = 127
	maxDescriptionLength = 255
)

// everyRegion is the scope of a resource that shows in all regions.
const everyRegion = ""

// placement is the extra key by which Cloud.Create learns a resource's region.
type placement struct {
	Region string `json:"region"`
}

func region(r *fakecloud.Request) string { return r.PathValue("region") }

func (a *API) now() string { return a.vendor.Now().Format(time.RFC3339) }

func isIn(e *fakecloud.Entry, region string) bool { return e.Scope == region || e.Scope == everyRegion }

// find returns the resource with that ID in a region, or the vendor's refusal.
func find[T any](t *fakecloud.Table[T], region, id string) (*fakecloud.Item[T], error) {
	if !uuidPattern.MatchString(id) {
		return nil, invalid("%s ID %q is not a lower-case UUID", t.Kind(), id)
	}
	if it := t.Get(id); it != nil && isIn(it.Entry, region) {
		return it, nil
	}
	return nil, notFound(t.Kind(), id)
}

// checkID accepts the ID that someone wants for a new resource, or none.
func checkID[T any](t *fakecloud.Table[T], wanted string) error {
	if wanted != "" && (!uuidPattern.MatchString(wanted) || t.Get(wanted) != nil) {
		return invalid("id %q must be a lower-case UUID that no %s has", wanted, t.Kind())
	}
	return nil
}

// store adds a resource under the wanted ID, or under a new one if that is empty.
func store[T any](a *API, t *fakecloud.Table[T], wanted string, parent *fakecloud.Entry, data T) *fakecloud.Item[T] {
	for wanted == "" || t.Get(wanted) != nil {
		wanted = a.vendor.UUID(string(t.Kind()))
	}
	return t.Add(wanted, parent, data)
}

// byID finds the resource named by {id}.
func byID[T any](t *fakecloud.Table[T]) fakecloud.Finder[T] {
	return func(r *fakecloud.Request) (*fakecloud.Item[T], error) { return find(t, region(r), r.PathValue("id")) }
}

func remove[T any](_ *fakecloud.Request, it *fakecloud.Item[T]) (fakecloud.Reply, error) {
	it.Remove()
	return noContent()
}

// selected returns the region's resources that match the request's label selector.
func selected[T labelled](t *fakecloud.Table[T], r *fakecloud.Request) ([]T, error) {
	selector, err := parseSelector(r.URL.Query().Get("label_selector"))
	if err != nil {
		return nil, err
	}
	return fakecloud.Views(t.Where(func(it *fakecloud.Item[T]) bool {
		return isIn(it.Entry, region(r)) && selector.matches(it.Data.labels())
	})), nil
}

func list[T labelled](t *fakecloud.Table[T]) fakecloud.Handler {
	return func(r *fakecloud.Request) (fakecloud.Reply, error) {
		found, err := selected(t, r)
		return items(found), err
	}
}

func items[T any](found []T) fakecloud.Reply {
	return fakecloud.JSON(http.StatusOK, map[string][]T{"items": found})
}

func created[T any](it *fakecloud.Item[T], err error) (fakecloud.Reply, error) {
	if err != nil {
		return fakecloud.Reply{}, err
	}
	return fakecloud.JSON(http.StatusCreated, it.View()), nil
}

func accepted() (fakecloud.Reply, error)  { return fakecloud.Reply{Status: http.StatusAccepted}, nil }
func noContent() (fakecloud.Reply, error) { return fakecloud.Reply{Status: http.StatusNoContent}, nil }

func checkName(field, name string) error {
	if len(name) > maxNameLength || !namePattern.MatchString(name) {
		return invalid("%s %q must match %s and have at most %d characters", field, name, namePattern, maxNameLength)
	}
	return nil
}

func checkDescription(description string) error {
	if len([]rune(description)) > maxDescriptionLength {
		return invalid("description must have at most %d characters", maxDescriptionLength)
	}
	return nil
}
