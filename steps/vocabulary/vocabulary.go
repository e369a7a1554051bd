package vocabulary

import (
	"slices"

	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/steps/internal/cloudsteps"
	"github.com/seatrial/seatrial/steps/internal/clustersteps"
	"github.com/seatrial/seatrial/steps/internal/contractsteps"
	"github.com/seatrial/seatrial/steps/internal/objectsteps"
	"github.com/seatrial/seatrial/steps/internal/operatorsteps"
	"github.com/seatrial/seatrial/steps/internal/restoresteps"
	"github.com/seatrial/seatrial/steps/internal/statesteps"
	"github.com/seatrial/seatrial/steps/internal/timesteps"
)

// Topics returns the steps that every subject has, in the order of the manual.
func Topics() []script.Topic {
	return []script.Topic{
		{Title: "Clusters", Steps: slices.Concat(clustersteps.ClusterSteps(), clustersteps.BackupSteps())},
		{Title: "Machines", Steps: slices.Concat(clustersteps.MachineSteps(), clustersteps.JoinSteps())},
		{Title: "Objects", Steps: slices.Concat(objectsteps.ObjectSteps(), objectsteps.RememberSteps())},
		{Title: "Time", Steps: slices.Concat(timesteps.TimeSteps(), timesteps.PatienceSteps())},
		{Title: "Assertions about objects", Steps: objectsteps.ObjectAssertions()},
		{Title: "Assertions about the cloud", Steps: slices.Concat(cloudsteps.InventoryAssertions(), cloudsteps.CallSteps())},
		{Title: "Faults in the cloud", Steps: cloudsteps.FaultSteps()},
		{Title: "Behind the operator's back", Steps: cloudsteps.SomeoneSteps()},
		{Title: "What was there before", Steps: restoresteps.RestoreSteps()},
		{Title: "The operator", Steps: operatorsteps.OperatorSteps()},
		{Title: "Faults in the API server", Steps: operatorsteps.ApiServerSteps()},
		{Title: "The provider contract", Steps: contractsteps.ContractSteps()},
		{Title: "The whole world", Steps: statesteps.StateSteps()},
	}
}
