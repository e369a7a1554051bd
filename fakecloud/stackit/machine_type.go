package stackit

import (
	"net/http"

	"github.com/seatrial/seatrial/fakecloud"
)

type machineType struct {
	Name  string `json:"name"`
	VCPUs int    `json:"vcpus"`
	RAM   int    `json:"ram"`
	Disk  int    `json:"disk"`
}

// getMachineType gives every family the memory that the quota counts for it, and the smallest disk.
func getMachineType(r *fakecloud.Request) (fakecloud.Reply, error) {
	name := r.PathValue("name")
	cpus := vCPUs(name)
	if cpus == 0 {
		return fakecloud.Reply{}, notFound(fakecloud.MachineType, name)
	}
	return fakecloud.JSON(http.StatusOK, machineType{Name: name, VCPUs: cpus, RAM: cpus * ramMBPerVCPU, Disk: 1}), nil
}
