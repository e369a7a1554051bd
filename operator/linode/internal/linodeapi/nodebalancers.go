package linodeapi

import (
	"context"

	"github.com/linode/linodego/v2"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// NodeBalancer returns one NodeBalancer.
func (c *Client) NodeBalancer(ctx context.Context, id int) (*linodego.NodeBalancer, error) {
	return get(ctx, c, "get NodeBalancer", c.sdk.GetNodeBalancer, id)
}

// NodeBalancersTagged returns the NodeBalancers that carry a tag.
func (c *Client) NodeBalancersTagged(ctx context.Context, tag string) ([]linodego.NodeBalancer, error) {
	return call(ctx, c, "list NodeBalancers", c.sdk.ListNodeBalancers, where("tags", tag))
}

// CreateNodeBalancer creates a NodeBalancer.
func (c *Client) CreateNodeBalancer(ctx context.Context, opts linodego.NodeBalancerCreateOptions) (*linodego.NodeBalancer, error) {
	return call(ctx, c, "create NodeBalancer", c.sdk.CreateNodeBalancer, opts)
}

// DeleteNodeBalancer deletes a NodeBalancer with its configs and nodes.
func (c *Client) DeleteNodeBalancer(ctx context.Context, id int) error {
	return remove(ctx, c, "delete NodeBalancer", func(ctx context.Context) error { return c.sdk.DeleteNodeBalancer(ctx, id) })
}

// Configs returns a NodeBalancer's ports.
func (c *Client) Configs(ctx context.Context, balancer int) ([]linodego.NodeBalancerConfig, error) {
	return callOn(ctx, c, "list NodeBalancer configs", c.sdk.ListNodeBalancerConfigs, balancer, nil)
}

// CreateConfig opens a TCP port on a NodeBalancer.
func (c *Client) CreateConfig(ctx context.Context, balancer, port int) (*linodego.NodeBalancerConfig, error) {
	return callOn(ctx, c, "create NodeBalancer config", c.sdk.CreateNodeBalancerConfig, balancer, linodego.NodeBalancerConfigCreateOptions{
		Port:      port,
		Protocol:  linodego.ProtocolTCP,
		Algorithm: linodego.AlgorithmRoundRobin,
		Check:     linodego.CheckConnection,
	})
}

// DeleteConfig closes a port and deletes its nodes.
func (c *Client) DeleteConfig(ctx context.Context, balancer, config int) error {
	return remove(ctx, c, "delete NodeBalancer config", func(ctx context.Context) error { return c.sdk.DeleteNodeBalancerConfig(ctx, balancer, config) })
}

// Nodes returns a port's backends.
func (c *Client) Nodes(ctx context.Context, balancer, config int) ([]linodego.NodeBalancerNode, error) {
	return cloud.Call(ctx, c.caller, "list NodeBalancer nodes", func(ctx context.Context) ([]linodego.NodeBalancerNode, error) {
		return c.sdk.ListNodeBalancerNodes(ctx, balancer, config, nil)
	})
}

// CreateNode adds a backend to a port.
func (c *Client) CreateNode(ctx context.Context, balancer, config int, opts linodego.NodeBalancerNodeCreateOptions) error {
	return cloud.Do(ctx, c.caller, "create NodeBalancer node", func(ctx context.Context) error {
		_, err := c.sdk.CreateNodeBalancerNode(ctx, balancer, config, opts)
		return err
	})
}

// DeleteNode removes a backend from a port.
func (c *Client) DeleteNode(ctx context.Context, balancer, config, node int) error {
	return remove(ctx, c, "delete NodeBalancer node", func(ctx context.Context) error { return c.sdk.DeleteNodeBalancerNode(ctx, balancer, config, node) })
}
