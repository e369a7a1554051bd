package linodeapi

import (
	"context"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// VPC returns one VPC with its subnets.
func (c *Client) VPC(ctx context.Context, id int) (*linodego.VPC, error) {
	return get(ctx, c, "get VPC", c.sdk.GetVPC, id)
}

// VPCsLabelled returns the VPCs that have a label.
func (c *Client) VPCsLabelled(ctx context.Context, label string) ([]linodego.VPC, error) {
	return call(ctx, c, "list VPCs", c.sdk.ListVPCs, where("label", label))
}

// CreateVPC creates a VPC.
func (c *Client) CreateVPC(ctx context.Context, opts linodego.VPCCreateOptions) (*linodego.VPC, error) {
	return call(ctx, c, "create VPC", c.sdk.CreateVPC, opts)
}

// UpdateVPC changes a VPC.
func (c *Client) UpdateVPC(ctx context.Context, id int, opts linodego.VPCUpdateOptions) (*linodego.VPC, error) {
	return callOn(ctx, c, "update VPC", c.sdk.UpdateVPC, id, opts)
}

// DeleteVPC deletes a VPC with its subnets.
func (c *Client) DeleteVPC(ctx context.Context, id int) error {
	return remove(ctx, c, "delete VPC", func(ctx context.Context) error { return c.sdk.DeleteVPC(ctx, id) })
}

// CreateSubnet adds a subnet to a VPC.
func (c *Client) CreateSubnet(ctx context.Context, vpc int, opts linodego.VPCSubnetCreateOptions) (*linodego.VPCSubnet, error) {
	return cloud.Call(ctx, c.caller, "create subnet", func(ctx context.Context) (*linodego.VPCSubnet, error) {
		return c.sdk.CreateVPCSubnet(ctx, opts, vpc)
	})
}

// DeleteSubnet removes a subnet from a VPC.
func (c *Client) DeleteSubnet(ctx context.Context, vpc, subnet int) error {
	return remove(ctx, c, "delete subnet", func(ctx context.Context) error { return c.sdk.DeleteVPCSubnet(ctx, vpc, subnet) })
}
