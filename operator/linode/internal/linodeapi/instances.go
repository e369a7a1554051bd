package linodeapi

import (
	"context"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// Instance returns one instance.
func (c *Client) Instance(ctx context.Context, id int) (*linodego.Instance, error) {
	return get(ctx, c, "get instance", c.sdk.GetInstance, id)
}

// InstancesTagged returns the instances that carry a tag.
func (c *Client) InstancesTagged(ctx context.Context, tag string) ([]linodego.Instance, error) {
	return call(ctx, c, "list instances", c.sdk.ListInstances, where("tags", tag))
}

// CreateInstance creates an instance.
func (c *Client) CreateInstance(ctx context.Context, opts linodego.InstanceCreateOptions) (*linodego.Instance, error) {
	return call(ctx, c, "create instance", c.sdk.CreateInstance, opts)
}

// SetInstanceTags replaces an instance's tags.
func (c *Client) SetInstanceTags(ctx context.Context, id int, tags []string) error {
	_, err := callOn(ctx, c, "update instance", c.sdk.UpdateInstance, id, linodego.InstanceUpdateOptions{Tags: tags})
	return err
}

// DeleteInstance deletes an instance.
func (c *Client) DeleteInstance(ctx context.Context, id int) error {
	return remove(ctx, c, "delete instance", func(ctx context.Context) error { return c.sdk.DeleteInstance(ctx, id) })
}

// Boot starts an instance, and succeeds if it has been started already.
func (c *Client) Boot(ctx context.Context, id int) error {
	err := cloud.Do(ctx, c.caller, "boot instance", func(ctx context.Context) error {
		return c.sdk.BootInstance(ctx, id, linodego.InstanceBootOptions{})
	})
	if cloud.Says(err, "already booted") {
		return nil
	}
	return err
}

// BootConfigs returns an instance's boot configurations.
func (c *Client) BootConfigs(ctx context.Context, id int) ([]linodego.InstanceConfig, error) {
	return callOn(ctx, c, "list instance configs", c.sdk.ListInstanceConfigs, id, nil)
}

// UpdateBootConfig changes a boot configuration.
func (c *Client) UpdateBootConfig(ctx context.Context, id, config int, opts linodego.InstanceConfigUpdateOptions) error {
	return cloud.Do(ctx, c.caller, "update instance config", func(ctx context.Context) error {
		_, err := c.sdk.UpdateInstanceConfig(ctx, id, config, opts)
		return err
	})
}

// Disks returns an instance's disks.
func (c *Client) Disks(ctx context.Context, id int) ([]linodego.InstanceDisk, error) {
	return callOn(ctx, c, "list instance disks", c.sdk.ListInstanceDisks, id, nil)
}

// CreateDisk adds a disk to an instance.
func (c *Client) CreateDisk(ctx context.Context, id int, opts linodego.InstanceDiskCreateOptions) (*linodego.InstanceDisk, error) {
	return callOn(ctx, c, "create instance disk", c.sdk.CreateInstanceDisk, id, opts)
}

// InstanceFirewalls returns the firewalls attached to an instance.
func (c *Client) InstanceFirewalls(ctx context.Context, id int) ([]linodego.Firewall, error) {
	return callOn(ctx, c, "list instance firewalls", c.sdk.ListInstanceFirewalls, id, nil)
}

// SetInstanceFirewalls replaces the firewalls attached to an instance.
func (c *Client) SetInstanceFirewalls(ctx context.Context, id int, firewalls []int) error {
	opts := linodego.InstanceFirewallUpdateOptions{FirewallIDs: append([]int{}, firewalls...)} // None must be [], not null.
	_, err := callOn(ctx, c, "update instance firewalls", c.sdk.UpdateInstanceFirewalls, id, opts)
	return err
}

// Instances returns all the account's instances.
func (c *Client) Instances(ctx context.Context) ([]linodego.Instance, error) {
	return call(ctx, c, "list instances", c.sdk.ListInstances, &linodego.ListOptions{})
}
