package project

import (
	"context"

	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// PublicIP is a floating address.
type PublicIP struct {
	Resource
	Address string
	// NIC is the interface that it leads to. Unset means none.
	NIC string
}

func publicIPFrom(ip *iaas.PublicIp) PublicIP {
	return PublicIP{
		Resource: Resource{ID: ip.GetId(), Labels: labelsFromIaaS(ip.Labels)},
		Address:  ip.GetIp(),
		NIC:      ip.GetNetworkInterface(),
	}
}

// PublicIPs returns the public IPs that have these labels.
func (c *Client) PublicIPs(ctx context.Context, labels Labels) ([]PublicIP, error) {
	list, err := fetch(ctx, c, "list public IP", func(ctx context.Context) (*iaas.PublicIpListResponse, error) {
		return c.iaas.ListPublicIPs(ctx, c.id, c.region).LabelSelector(labels.selector()).Execute()
	})
	if err != nil {
		return nil, err
	}
	return matching(list.Items, labels, publicIPFrom), nil
}

// PublicIP returns one public IP.
func (c *Client) PublicIP(ctx context.Context, id string) (PublicIP, error) {
	ip, err := fetch(ctx, c, "get public IP", func(ctx context.Context) (*iaas.PublicIp, error) {
		return c.iaas.GetPublicIP(ctx, c.id, c.region, id).Execute()
	})
	if err != nil {
		return PublicIP{}, err
	}
	return publicIPFrom(ip), nil
}

// CreatePublicIP reserves an address and returns its ID.
func (c *Client) CreatePublicIP(ctx context.Context, labels Labels) (string, error) {
	ip, err := fetch(ctx, c, "create public IP", func(ctx context.Context) (*iaas.PublicIp, error) {
		return c.iaas.CreatePublicIP(ctx, c.id, c.region).CreatePublicIPPayload(iaas.CreatePublicIPPayload{Labels: labels.toIaaS()}).Execute()
	})
	return ip.GetId(), err
}

// AttachPublicIP leads an address to a server, which must have an interface by now.
func (c *Client) AttachPublicIP(ctx context.Context, serverID, id string) error {
	return send(ctx, c, "attach public IP", func(ctx context.Context) error {
		return c.iaas.AddPublicIpToServer(ctx, c.id, c.region, serverID, id).Execute()
	})
}

// DeletePublicIP gives an address up. One that is gone already is no error.
func (c *Client) DeletePublicIP(ctx context.Context, id string) error {
	return cloud.IgnoreNotFound(send(ctx, c, "delete public IP", func(ctx context.Context) error {
		return c.iaas.DeletePublicIP(ctx, c.id, c.region, id).Execute()
	}))
}
