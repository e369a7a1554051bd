package controller

import (
	"context"
	"fmt"

	"k8s.io/utils/ptr"

	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/stackit/internal/project"
)

func serverPart(cloud *project.Client, name string, id *string, pending pendingCreates, selector project.Labels) part[project.Server] {
	return part[project.Server]{
		name: name, id: id, pending: pending,
		list:   func(ctx context.Context) ([]project.Server, error) { return cloud.Servers(ctx, selector) },
		get:    cloud.Server,
		delete: cloud.DeleteServer,
	}
}

func withRootVolume(spec project.ServerSpec, volume infrav1.RootVolume) project.ServerSpec {
	spec.VolumeGiB, spec.VolumeClass = volume.SizeGiB, volume.PerformanceClass
	spec.DeleteVolume = ptr.Deref(volume.DeleteOnTermination, true)
	return spec
}

func (c *clusterPass) withRole(role string) project.Labels { return ownedAs(c.Object, labelRole, role) }

func (c *clusterPass) newLabels(role string) project.Labels {
	return labelsFor(c.withRole(role), c.Object.Spec.AdditionalLabels)
}

func (c *clusterPass) bastionServer() part[project.Server] {
	return serverPart(c.cloud, "bastion server", &c.Object.Status.Bastion.ServerID, c.pending(), c.withRole(roleBastion))
}

func (c *clusterPass) bastionIP() part[project.PublicIP] {
	return part[project.PublicIP]{
		name: "bastion public IP", id: &c.Object.Status.Bastion.PublicIPID, pending: c.pending(),
		list: func(ctx context.Context) ([]project.PublicIP, error) {
			return c.cloud.PublicIPs(ctx, c.withRole(roleBastion))
		},
		get:    c.cloud.PublicIP,
		delete: c.cloud.DeletePublicIP,
	}
}

func (c *clusterPass) bastionGroup() part[project.Resource] {
	return c.groupPart("bastion security group", &c.Object.Status.Bastion.SecurityGroupID, roleBastion)
}

func (c *clusterPass) nodeGroup() part[project.Resource] {
	return c.groupPart("node security group", &c.Object.Status.Bastion.NodeSecurityGroupID, roleNodeSSH)
}

func (c *clusterPass) groupPart(name string, id *string, role string) part[project.Resource] {
	return part[project.Resource]{
		name: name, id: id, pending: c.pending(),
		list: func(ctx context.Context) ([]project.Resource, error) {
			return c.cloud.SecurityGroups(ctx, c.withRole(role))
		},
		get:    c.cloud.SecurityGroup,
		delete: c.deleteGroup,
	}
}

// deleteGroup first takes the cluster's servers out of the group, or the cloud would refuse.
func (c *clusterPass) deleteGroup(ctx context.Context, id string) error {
	servers, err := c.cloud.Servers(ctx, ownedBy(c.Object))
	if err != nil {
		return err
	}
	for _, server := range servers {
		if !server.InGroup(id) {
			continue
		}
		if err := c.cloud.DetachSecurityGroup(ctx, server.ID, id); err != nil {
			return err
		}
	}
	if err := c.cloud.DeleteSecurityGroup(ctx, id); err != nil {
		return fmt.Errorf("security group %s: %w", id, err)
	}
	return nil
}
