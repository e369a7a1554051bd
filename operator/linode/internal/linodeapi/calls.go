package linodeapi

import (
	"context"
	"encoding/json"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// LabelTaken reports whether a create was refused because the account already has such a resource with that label.
func LabelTaken(err error) bool { return cloud.Says(err, "Label must be unique") }

// Busy reports whether a call was refused because the instance is in the middle of something else.
func Busy(err error) bool { return cloud.Says(err, "Linode busy") }

func call[A, R any](ctx context.Context, c *Client, op string, do func(context.Context, A) (R, error), arg A) (R, error) {
	return cloud.Call(ctx, c.caller, op, func(ctx context.Context) (R, error) { return do(ctx, arg) })
}

// callOn is call for a route that has an ID in its path.
func callOn[A, R any](ctx context.Context, c *Client, op string, do func(context.Context, int, A) (R, error), id int, arg A) (R, error) {
	return cloud.Call(ctx, c.caller, op, func(ctx context.Context) (R, error) { return do(ctx, id, arg) })
}

func get[ID, R any](ctx context.Context, c *Client, op string, do func(context.Context, ID) (*R, error), id ID) (*R, error) {
	resource, err := call(ctx, c, op, do, id)
	return resource, cloud.IgnoreNotFound(err)
}

func remove(ctx context.Context, c *Client, op string, do func(context.Context) error) error {
	return cloud.IgnoreNotFound(cloud.Do(ctx, c.caller, op, do))
}

// where asks for every page of the items whose field has that value.
func where(field, value string) *linodego.ListOptions {
	filter, _ := json.Marshal(map[string]string{field: value}) // Strings always marshal.
	return &linodego.ListOptions{Filter: string(filter)}
}
