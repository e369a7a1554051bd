package project

import (
	"context"

	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

func groupFrom(group *iaas.SecurityGroup) Resource {
	return Resource{ID: group.GetId(), Labels: labelsFromIaaS(group.Labels), Created: group.GetCreatedAt()}
}

// SecurityGroups returns the groups that have these labels.
func (c *Client) SecurityGroups(ctx context.Context, labels Labels) ([]Resource, error) {
	list, err := fetch(ctx, c, "list security group", func(ctx context.Context) (*iaas.SecurityGroupListResponse, error) {
		return c.iaas.ListSecurityGroups(ctx, c.id, c.region).LabelSelector(labels.selector()).Execute()
	})
	if err != nil {
		return nil, err
	}
	return matching(list.Items, labels, groupFrom), nil
}

// SecurityGroup returns one group.
func (c *Client) SecurityGroup(ctx context.Context, id string) (Resource, error) {
	group, err := fetch(ctx, c, "get security group", func(ctx context.Context) (*iaas.SecurityGroup, error) {
		return c.iaas.GetSecurityGroup(ctx, c.id, c.region, id).Execute()
	})
	if err != nil {
		return Resource{}, err
	}
	return groupFrom(group), nil
}

// CreateSecurityGroup makes a group that admits nothing, and returns its ID.
func (c *Client) CreateSecurityGroup(ctx context.Context, name, description string, labels Labels) (string, error) {
	payload := iaas.CreateSecurityGroupPayload{Name: name, Description: &description, Labels: labels.toIaaS()}
	group, err := fetch(ctx, c, "create security group", func(ctx context.Context) (*iaas.SecurityGroup, error) {
		return c.iaas.CreateSecurityGroup(ctx, c.id, c.region).CreateSecurityGroupPayload(payload).Execute()
	})
	return group.GetId(), err
}

// DeleteSecurityGroup deletes a group and its rules. One that is gone already is no error.
func (c *Client) DeleteSecurityGroup(ctx context.Context, id string) error {
	return cloud.IgnoreNotFound(send(ctx, c, "delete security group", func(ctx context.Context) error {
		return c.iaas.DeleteSecurityGroup(ctx, c.id, c.region, id).Execute()
	}))
}

// AttachSecurityGroup puts a server, which must have an interface by now, in a group.
// The cloud has two ways of saying that it is in already; neither is an error.
func (c *Client) AttachSecurityGroup(ctx context.Context, serverID, id string) error {
	err := send(ctx, c, "attach security group", func(ctx context.Context) error {
		return c.iaas.AddSecurityGroupToServer(ctx, c.id, c.region, serverID, id).Execute()
	})
	if cloud.Says(err, "Duplicate items in the list") || cloud.Is(err, cloud.Conflict) && cloud.Says(err, "already") {
		return nil
	}
	return err
}

// DetachSecurityGroup takes a server out of a group. One that is not in it is no error.
func (c *Client) DetachSecurityGroup(ctx context.Context, serverID, id string) error {
	return cloud.IgnoreNotFound(send(ctx, c, "detach security group", func(ctx context.Context) error {
		return c.iaas.RemoveSecurityGroupFromServer(ctx, c.id, c.region, serverID, id).Execute()
	}))
}
