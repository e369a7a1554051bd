package project

import (
	"context"
	"encoding/base64"
	"slices"

	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"

	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// Server statuses that the operator tells apart.
const (
	ServerActive   = "ACTIVE"
	ServerCreating = "CREATING"
	ServerError    = "ERROR"
)

// Server is a virtual machine.
type Server struct {
	Resource
	Status       string
	ErrorMessage string
	Zone         string
	NICs         []NIC
}

// NIC is a server's network interface.
type NIC struct {
	ID             string
	IPv4, IPv6     string
	SecurityGroups []string
}

// InGroup reports whether any of the server's interfaces is in the security group.
func (s Server) InGroup(id string) bool {
	return slices.ContainsFunc(s.NICs, func(nic NIC) bool { return slices.Contains(nic.SecurityGroups, id) })
}

// ServerSpec describes a server to create. Unset fields are left to the cloud.
type ServerSpec struct {
	Name, MachineType, ImageID, NetworkID string
	KeyPair, Zone                         string
	SecurityGroups                        []string
	UserData                              []byte
	Labels                                Labels

	// With neither a size nor a class, the server boots from the machine type's own disk.
	VolumeGiB    int64
	VolumeClass  string
	DeleteVolume bool
}

func serverFrom(s *iaas.Server) Server {
	server := Server{
		Resource: Resource{
			ID:      s.GetId(),
			Labels:  labelsFromIaaS(s.Labels),
			Created: s.GetCreatedAt(),
			Dying:   s.GetStatus() == "DELETING" || s.GetStatus() == "DELETED",
		},
		Status:       s.GetStatus(),
		ErrorMessage: s.GetErrorMessage(),
		Zone:         s.GetAvailabilityZone(),
	}
	for _, nic := range s.Nics {
		server.NICs = append(server.NICs, NIC{ID: nic.NicId, IPv4: nic.GetIpv4(), IPv6: nic.GetIpv6(), SecurityGroups: nic.SecurityGroups})
	}
	return server
}

// Servers returns the servers that have these labels.
func (c *Client) Servers(ctx context.Context, labels Labels) ([]Server, error) {
	list, err := fetch(ctx, c, "list server", func(ctx context.Context) (*iaas.ServerListResponse, error) {
		return c.iaas.ListServers(ctx, c.id, c.region).LabelSelector(labels.selector()).Details(true).Execute()
	})
	if err != nil {
		return nil, err
	}
	return matching(list.Items, labels, serverFrom), nil
}

// Server returns one server.
func (c *Client) Server(ctx context.Context, id string) (Server, error) {
	server, err := fetch(ctx, c, "get server", func(ctx context.Context) (*iaas.Server, error) {
		return c.iaas.GetServer(ctx, c.id, c.region, id).Details(true).Execute()
	})
	if err != nil {
		return Server{}, err
	}
	return serverFrom(server), nil
}

// CreateServer asks for a server and returns its ID.
func (c *Client) CreateServer(ctx context.Context, spec ServerSpec) (string, error) {
	payload := iaas.CreateServerPayload{
		Name:             spec.Name,
		MachineType:      spec.MachineType,
		Networking:       iaas.CreateServerPayloadAllOfNetworking{CreateServerNetworking: &iaas.CreateServerNetworking{NetworkId: &spec.NetworkID}},
		Labels:           spec.Labels.toIaaS(),
		KeypairName:      optional(spec.KeyPair),
		AvailabilityZone: optional(spec.Zone),
		SecurityGroups:   spec.SecurityGroups,
		UserData:         optional(base64.StdEncoding.EncodeToString(spec.UserData)),
		ConfigDrive:      optional(len(spec.UserData) > 0),
	}
	if spec.VolumeGiB == 0 && spec.VolumeClass == "" {
		payload.ImageId = &spec.ImageID
	} else {
		payload.BootVolume = &iaas.BootVolume{
			Source:              &iaas.BootVolumeSource{Type: "image", Id: spec.ImageID},
			Size:                optional(spec.VolumeGiB),
			PerformanceClass:    optional(spec.VolumeClass),
			DeleteOnTermination: &spec.DeleteVolume,
		}
	}
	server, err := fetch(ctx, c, "create server", func(ctx context.Context) (*iaas.Server, error) {
		return c.iaas.CreateServer(ctx, c.id, c.region).CreateServerPayload(payload).Execute()
	})
	return server.GetId(), err
}

// DeleteServer starts a server's deletion. One that is gone already is no error.
func (c *Client) DeleteServer(ctx context.Context, id string) error {
	return cloud.IgnoreNotFound(send(ctx, c, "delete server", func(ctx context.Context) error {
		return c.iaas.DeleteServer(ctx, c.id, c.region, id).Execute()
	}))
}
