package stackit_test

import (
	"testing"

	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestAMachineTypeHasTheSizeInItsName(t *testing.T) {
	f := start(t)
	found := ft.OK(f.iaas.GetMachineType(f.ctx, f.project, region, "c2i.4").Execute())(t)
	ft.Equal(t, found.Vcpus, 4)
	ft.Equal(t, found.Ram, 8192)
	refused(t, ft.Err(f.iaas.GetMachineType(f.ctx, f.project, region, "huge").Execute()), 404, "huge")
}
