package project

import (
	"context"

	iaas "github.com/stackitcloud/stackit-sdk-go/services/iaas/v2api"
)

// MachineType is the size of a server's flavour.
type MachineType struct{ CPUs, MemoryMiB int64 }

// MachineType returns the flavour of that name.
func (c *Client) MachineType(ctx context.Context, name string) (MachineType, error) {
	found, err := fetch(ctx, c, "get machine type", func(ctx context.Context) (*iaas.MachineType, error) {
		return c.iaas.GetMachineType(ctx, c.id, c.region, name).Execute()
	})
	if err != nil {
		return MachineType{}, err
	}
	return MachineType{CPUs: found.Vcpus, MemoryMiB: found.Ram}, nil
}
