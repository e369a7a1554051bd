package linode

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/seatrial/seatrial/fakecloud"
)

// many is a slice that is never null on the wire.
type many[T any] []T

// MarshalJSON writes nil as an empty list.
func (m many[T]) MarshalJSON() ([]byte, error) { return json.Marshal(append([]T{}, m...)) }

// detailed is data whose inventory form holds more than the API sends.
type detailed interface{ onTheWire() any }

func onTheWire(data any) any {
	if d, ok := data.(detailed); ok {
		return d.onTheWire()
	}
	return data
}

// Every success is a 200.
func ok(body any) (fakecloud.Reply, error) {
	return fakecloud.JSON(http.StatusOK, onTheWire(body)), nil
}

func done() (fakecloud.Reply, error) { return ok(struct{}{}) }

func show[T any](_ *fakecloud.Request, it *fakecloud.Item[T]) (fakecloud.Reply, error) {
	return ok(it.View())
}

// showPart answers with the part of a resource, such as a disk, whose ID is in the named part of the path.
func showPart[T any](r *fakecloud.Request, wildcard string, parts []T, id func(T) int) (fakecloud.Reply, error) {
	for _, part := range parts {
		if strconv.Itoa(id(part)) == r.PathValue(wildcard) {
			return ok(part)
		}
	}
	return fakecloud.Reply{}, usual(http.StatusNotFound)
}

func answer[T any](it *fakecloud.Item[T], err error) (fakecloud.Reply, error) {
	if err != nil {
		return fakecloud.Reply{}, err
	}
	return ok(it.View())
}

func remove[T any](_ *fakecloud.Request, it *fakecloud.Item[T]) (fakecloud.Reply, error) {
	it.BeginDelete()
	return done()
}

// byID finds the resource whose ID is in the named part of the path.
func byID[T any](t *fakecloud.Table[T], wildcard string) fakecloud.Finder[T] {
	return func(r *fakecloud.Request) (*fakecloud.Item[T], error) {
		if it := t.Get(r.PathValue(wildcard)); it != nil {
			return it, nil
		}
		return nil, usual(http.StatusNotFound)
	}
}

// childByID is byID for a resource that must be inside the one that parent finds.
func childByID[P, T any](parent fakecloud.Finder[P], t *fakecloud.Table[T], wildcard string) fakecloud.Finder[T] {
	return func(r *fakecloud.Request) (*fakecloud.Item[T], error) {
		p, err := parent(r)
		if err != nil {
			return nil, err
		}
		if it := t.Get(r.PathValue(wildcard)); it != nil && it.Parent() == p.Entry {
			return it, nil
		}
		return nil, usual(http.StatusNotFound)
	}
}

// create makes a handler that reads the body over the defaults, and adds the result.
func create[R, T any](defaults func() R, add func(id int, req R) (*fakecloud.Item[T], error)) fakecloud.Handler {
	return func(r *fakecloud.Request) (fakecloud.Reply, error) {
		req := defaults()
		if err := r.Decode(&req); err != nil {
			return fakecloud.Reply{}, err
		}
		return answer(add(0, req))
	}
}

// createIn is create for a resource inside another.
func createIn[P, R, T any](parent fakecloud.Finder[P], defaults func() R,
	add func(parent *fakecloud.Item[P], id int, req R) (*fakecloud.Item[T], error),
) fakecloud.Handler {
	return parent.Then(func(r *fakecloud.Request, p *fakecloud.Item[P]) (fakecloud.Reply, error) {
		return create(defaults, func(id int, req R) (*fakecloud.Item[T], error) { return add(p, id, req) })(r)
	})
}

func noDefaults[R any]() (zero R) { return zero }

// update gives spec the fields of the body, if check allows the result; check may
// also normalise it. A null leaves its field alone. Times may be nil.
func update[S any](a *API, r *fakecloud.Request, spec *S, times *stamps, check func(*S) error) error {
	var fields, changes map[string]json.RawMessage
	if err := r.Decode(&changes); err != nil {
		return err
	}
	before := marshal(spec)
	if err := json.Unmarshal(before, &fields); err != nil {
		return err
	}
	for key, value := range changes {
		if string(value) != "null" {
			fields[key] = value
		}
	}
	var next S
	if err := (&fakecloud.Request{Payload: marshal(fields)}).Decode(&next); err != nil {
		return err
	}
	if err := check(&next); err != nil {
		return err
	}
	if *spec = next; times != nil && !bytes.Equal(marshal(next), before) {
		times.Updated = a.now()
	}
	return nil
}

func marshal(value any) []byte { return fakecloud.JSON(http.StatusOK, value).Body }
