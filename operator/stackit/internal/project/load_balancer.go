package project

import (
	"context"
	"slices"
	"strings"

	loadbalancer "github.com/stackitcloud/stackit-sdk-go/services/loadbalancer/v2api"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// APIServerPort is the port of the listener and of its targets.
const APIServerPort = 6443

const poolName = "apiserver"

// LoadBalancer is a load balancer, whose ID is its name.
type LoadBalancer struct {
	Resource
	// Address is the public one. Unset means that there is none yet.
	Address string
	// Trouble is what the cloud says is wrong. Unset means nothing.
	Trouble string
	// Targets are those of the API server pool.
	Targets []Target

	pool loadbalancer.TargetPool
}

// Target is a server that receives traffic.
type Target struct{ Name, IP string }

func loadBalancerFrom(lb *loadbalancer.LoadBalancer) LoadBalancer {
	balancer := LoadBalancer{
		Resource: Resource{ID: lb.GetName(), Labels: lb.GetLabels(), Dying: lb.GetStatus() == "STATUS_TERMINATING"},
		Address:  lb.GetExternalAddress(),
		Trouble:  trouble(lb),
	}
	if i := slices.IndexFunc(lb.TargetPools, func(pool loadbalancer.TargetPool) bool { return pool.GetName() == poolName }); i >= 0 {
		balancer.pool = lb.TargetPools[i]
	}
	for _, target := range balancer.pool.Targets {
		balancer.Targets = append(balancer.Targets, Target{Name: target.GetDisplayName(), IP: target.GetIp()})
	}
	return balancer
}

// trouble overlooks inactive targets: the placeholder never answers, and machines wait for the cluster.
func trouble(lb *loadbalancer.LoadBalancer) string {
	var problems []string
	for _, problem := range lb.Errors {
		if problem.GetType() != "TYPE_TARGET_NOT_ACTIVE" {
			problems = append(problems, strings.TrimSuffix(problem.GetType()+": "+problem.GetDescription(), ": "))
		}
	}
	if len(lb.Errors) == 0 && lb.GetStatus() == "STATUS_ERROR" {
		return "STATUS_ERROR"
	}
	slices.Sort(problems)
	return strings.Join(problems, "; ")
}

// LoadBalancers returns all the project's load balancers: the service cannot filter.
func (c *Client) LoadBalancers(ctx context.Context) ([]LoadBalancer, error) {
	var all []LoadBalancer
	for pages := []string{""}; ; {
		list, err := fetch(ctx, c, "list load balancer", func(ctx context.Context) (*loadbalancer.ListLoadBalancersResponse, error) {
			request := c.balancer.ListLoadBalancers(ctx, c.id, c.region)
			if page := pages[len(pages)-1]; page != "" {
				request = request.PageId(page)
			}
			return request.Execute()
		})
		if cloud.Says(err, "Service not enabled") {
			// The project has never had a load balancer; the first create enables the service.
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		all = append(all, matching(list.LoadBalancers, nil, loadBalancerFrom)...)
		if slices.Contains(pages, list.GetNextPageId()) {
			return all, nil
		}
		pages = append(pages, list.GetNextPageId())
	}
}

// LoadBalancer returns the load balancer of that name, whoever owns it.
func (c *Client) LoadBalancer(ctx context.Context, name string) (LoadBalancer, error) {
	lb, err := fetch(ctx, c, "get load balancer", func(ctx context.Context) (*loadbalancer.LoadBalancer, error) {
		return c.balancer.GetLoadBalancer(ctx, c.id, c.region, name).Execute()
	})
	if err != nil {
		return LoadBalancer{}, err
	}
	return loadBalancerFrom(lb), nil
}

// CreateLoadBalancer asks for a load balancer with a public address and one listener, for the API server.
func (c *Client) CreateLoadBalancer(ctx context.Context, name, networkID string, labels Labels, targets []Target) error {
	port := new(int32(APIServerPort))
	payload := loadbalancer.CreateLoadBalancerPayload{
		Name:        &name,
		Labels:      new(map[string]string(labels)),
		Options:     &loadbalancer.LoadBalancerOptions{EphemeralAddress: new(true)},
		Networks:    []loadbalancer.Network{{NetworkId: &networkID, Role: new("ROLE_LISTENERS_AND_TARGETS")}},
		Listeners:   []loadbalancer.Listener{{DisplayName: new(poolName), Port: port, Protocol: new("PROTOCOL_TCP"), TargetPool: new(poolName)}},
		TargetPools: []loadbalancer.TargetPool{{Name: new(poolName), TargetPort: port, Targets: targetsToAPI(targets)}},
	}
	_, err := call(ctx, c, "create load balancer", func(ctx context.Context) (*loadbalancer.LoadBalancer, error) {
		return c.balancer.CreateLoadBalancer(ctx, c.id, c.region).CreateLoadBalancerPayload(payload).Execute()
	})
	return err
}

// SetTargets replaces the targets of the API server pool, and keeps its other settings.
func (c *Client) SetTargets(ctx context.Context, lb LoadBalancer, targets []Target) error {
	payload := loadbalancer.UpdateTargetPoolPayload{
		Name:               new(poolName),
		TargetPort:         new(int32(APIServerPort)),
		Targets:            targetsToAPI(targets),
		ActiveHealthCheck:  lb.pool.ActiveHealthCheck,
		SessionPersistence: lb.pool.SessionPersistence,
	}
	_, err := call(ctx, c, "update load balancer target", func(ctx context.Context) (*loadbalancer.TargetPool, error) {
		return c.balancer.UpdateTargetPool(ctx, c.id, c.region, lb.ID, poolName).UpdateTargetPoolPayload(payload).Execute()
	})
	return err
}

// DeleteLoadBalancer starts a load balancer's deletion. One that is gone already is no error.
func (c *Client) DeleteLoadBalancer(ctx context.Context, name string) error {
	return cloud.IgnoreNotFound(send(ctx, c, "delete load balancer", func(ctx context.Context) error {
		_, err := c.balancer.DeleteLoadBalancer(ctx, c.id, c.region, name).Execute()
		return err
	}))
}

func targetsToAPI(targets []Target) []loadbalancer.Target {
	var converted []loadbalancer.Target
	for _, target := range targets {
		converted = append(converted, loadbalancer.Target{DisplayName: &target.Name, Ip: &target.IP})
	}
	return converted
}
