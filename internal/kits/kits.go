// Package kits lists the kits of Seatrial's own operator.
package kits

import (
	"github.com/seatrial/seatrial/steps"
	"github.com/seatrial/seatrial/steps/clusterstack"
	"github.com/seatrial/seatrial/steps/corecluster"
	"github.com/seatrial/seatrial/steps/linode"
	"github.com/seatrial/seatrial/steps/shootstatus"
	"github.com/seatrial/seatrial/steps/stackit"
)

// All returns every kit. The first is the default cloud.
func All() []steps.Kit {
	return []steps.Kit{stackit.Kit(), linode.Kit(), corecluster.Kit(), shootstatus.Kit(), clusterstack.Kit()}
}
