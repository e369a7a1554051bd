package linodeapi

import (
	"context"

	"github.com/linode/linodego/v2"
)

// Firewall returns one firewall.
func (c *Client) Firewall(ctx context.Context, id int) (*linodego.Firewall, error) {
	return get(ctx, c, "get firewall", c.sdk.GetFirewall, id)
}

// FirewallsTagged returns the firewalls that carry a tag.
func (c *Client) FirewallsTagged(ctx context.Context, tag string) ([]linodego.Firewall, error) {
	return call(ctx, c, "list firewalls", c.sdk.ListFirewalls, where("tags", tag))
}

// CreateFirewall creates a firewall, which starts enabled.
func (c *Client) CreateFirewall(ctx context.Context, opts linodego.FirewallCreateOptions) (*linodego.Firewall, error) {
	return call(ctx, c, "create firewall", c.sdk.CreateFirewall, opts)
}

// SetFirewallStatus enables or disables a firewall.
func (c *Client) SetFirewallStatus(ctx context.Context, id int, status linodego.FirewallStatus) error {
	_, err := callOn(ctx, c, "update firewall", c.sdk.UpdateFirewall, id, linodego.FirewallUpdateOptions{Status: status})
	return err
}

// SetFirewallRules replaces a firewall's rules.
func (c *Client) SetFirewallRules(ctx context.Context, id int, rules linodego.FirewallRulesUpdateOptions) error {
	_, err := callOn(ctx, c, "update firewall rules", c.sdk.UpdateFirewallRules, id, rules)
	return err
}

// DeleteFirewall deletes a firewall, even one that is attached.
func (c *Client) DeleteFirewall(ctx context.Context, id int) error {
	return remove(ctx, c, "delete firewall", func(ctx context.Context) error { return c.sdk.DeleteFirewall(ctx, id) })
}
