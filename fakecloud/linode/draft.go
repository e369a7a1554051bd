package linode

import (
	"encoding/json"

	"github.com/seatrial/seatrial/fakecloud"
)

// draft adds the resource that someone asked for, with req as the defaults.
//
// The JSON may mix the fields of a create request with those of a reply, such as
// a status. Those that req has go to it;
// the others are laid over the result.
func draft[R, T any](d fakecloud.Draft, req R, add func(id int, req R) (*fakecloud.Item[T], error)) (*fakecloud.Item[T], error) {
	var fields, requestFields map[string]json.RawMessage
	if err := d.Decode(&fields); err != nil {
		return nil, err
	}
	doc := marshal(fields)
	var identity struct{ ID int }
	for _, target := range []any{&req, &identity} {
		if err := json.Unmarshal(doc, target); err != nil {
			return nil, err
		}
	}
	if err := json.Unmarshal(marshal(req), &requestFields); err != nil {
		return nil, err
	}
	it, err := add(identity.ID, req)
	if err != nil {
		return nil, err
	}
	rest := map[string]json.RawMessage{}
	for key, value := range fields {
		if _, taken := requestFields[key]; !taken {
			rest[key] = value
		}
	}
	return it, it.Merge(marshal(rest))
}

// draftIn is draft for a resource inside another.
func draftIn[P, R, T any](d fakecloud.Draft, parents *fakecloud.Table[P], req R,
	add func(parent *fakecloud.Item[P], id int, req R) (*fakecloud.Item[T], error),
) (*fakecloud.Item[T], error) {
	parent, err := parents.Pick(d.Parent)
	if err != nil {
		return nil, err
	}
	return draft(d, req, func(id int, req R) (*fakecloud.Item[T], error) { return add(parent, id, req) })
}
