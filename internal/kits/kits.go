// Package kits lists the kits of Seatrial's own operator.
package kits

import (
	"github.com/seatrial/seatrial/internal/kits/clusterstack"
	"github.com/seatrial/seatrial/internal/kits/corecluster"
	"github.com/seatrial/seatrial/internal/kits/linode"
	"github.com/seatrial/seatrial/internal/kits/shootstatus"
	"github.com/seatrial/seatrial/internal/kits/stackit"
	"github.com/seatrial/seatrial/steps"
)

// All returns every kit. The first is the default cloud.
func All() []steps.Kit {
	return []steps.Kit{stackit.Kit(), linode.Kit(), corecluster.Kit(), shootstatus.Kit(), clusterstack.Kit()}
}
