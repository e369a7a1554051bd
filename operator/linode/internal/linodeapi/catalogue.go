package linodeapi

import (
	"context"

	"github.com/linode/linodego/v2"
)

// Region returns one region.
func (c *Client) Region(ctx context.Context, id string) (*linodego.Region, error) {
	return get(ctx, c, "get region", c.sdk.GetRegion, id)
}

// Image returns one image.
func (c *Client) Image(ctx context.Context, id string) (*linodego.Image, error) {
	return get(ctx, c, "get image", c.sdk.GetImage, id)
}

// Type returns one plan.
func (c *Client) Type(ctx context.Context, id string) (*linodego.LinodeType, error) {
	return get(ctx, c, "get type", c.sdk.GetType, id)
}
