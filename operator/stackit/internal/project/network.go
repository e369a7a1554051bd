package project

import (
	"context"
	"slices"

	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"
)

// NetworkPrefixes returns the IPv4 prefixes of a network.
func (c *Client) NetworkPrefixes(ctx context.Context, id string) ([]string, error) {
	network, err := fetch(ctx, c, "get network", func(ctx context.Context) (*iaas.Network, error) {
		return c.iaas.GetNetwork(ctx, c.id, c.region, id).Execute()
	})
	if err != nil {
		return nil, err
	}
	return network.GetIpv4().Prefixes, nil
}

// Zones returns the region's availability zones, sorted.
func (c *Client) Zones(ctx context.Context) ([]string, error) {
	list, err := fetch(ctx, c, "list availability zones", func(ctx context.Context) (*iaas.AvailabilityZoneListResponse, error) {
		return c.iaas.ListAvailabilityZones(ctx, c.region).Execute()
	})
	if err != nil {
		return nil, err
	}
	return slices.Compact(slices.Sorted(slices.Values(list.Items))), nil
}
