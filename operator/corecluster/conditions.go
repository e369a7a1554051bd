package corecluster

import (
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/internal/phase"
)

type (
	condition     = configv1.ClusterOperatorStatusCondition
	conditionType = configv1.ClusterStatusConditionType
)

// ownDegraded is this controller's part in Degraded, which it shares with the operator's other controllers.
const ownDegraded conditionType = "CoreClusterControllerDegraded"

// conditions edits those of a ClusterOperator.
type conditions struct {
	status *configv1.ClusterOperatorStatus
	now    metav1.Time
}

func (c conditions) report(outcome phase.Outcome, version string) {
	switch {
	case outcome.OK():
		message := "The Cluster API operator is available at " + version
		if remark := outcome.Message(); remark != "" {
			message = remark + ". " + message
		}
		c.set(configv1.OperatorAvailable, true, asExpected, message)
	case !c.holds(configv1.OperatorAvailable):
		// Once available it stays so: the Machine controllers carry on through a setback here.
		c.set(configv1.OperatorAvailable, false, outcome.Reason(), outcome.Message())
	}
	failed := outcome.Err() != nil
	c.setIf(configv1.OperatorProgressing, !failed && !outcome.OK(), outcome.Reason(), outcome.Message())
	c.setIf(ownDegraded, failed, outcome.Reason(), outcome.Message())
	c.sumUpDegraded()
	c.set(configv1.OperatorUpgradeable, !c.holds(configv1.OperatorDegraded), asExpected, "")
}

// sumUpDegraded makes Degraded the sum of the controllers' own conditions, a line "TYPE: message"
// for each. One that another controller has raised directly is left for that controller to clear.
func (c conditions) sumUpDegraded() {
	first, _, _ := strings.Cut(find(c.status, configv1.OperatorDegraded).Message, ": ")
	if c.holds(configv1.OperatorDegraded) && !partOfDegraded(conditionType(first)) {
		return
	}
	var lines []string
	for _, part := range c.status.Conditions {
		if partOfDegraded(part.Type) && part.Status == configv1.ConditionTrue {
			lines = append(lines, string(part.Type)+": "+part.Message)
		}
	}
	slices.Sort(lines)
	c.setIf(configv1.OperatorDegraded, len(lines) > 0, syncingFailed, strings.Join(lines, "\n"))
}

func partOfDegraded(t conditionType) bool {
	controller, found := strings.CutSuffix(string(t), string(configv1.OperatorDegraded))
	return found && controller != "" && !strings.Contains(controller, " ")
}

// setIf is for a condition that is False, with nothing to say, when all is well.
func (c conditions) setIf(t conditionType, holds bool, reason, message string) {
	if !holds {
		reason, message = asExpected, ""
	}
	c.set(t, holds, reason, message)
}

func (c conditions) set(t conditionType, holds bool, reason, message string) {
	next := condition{Type: t, Status: configv1.ConditionFalse, Reason: reason, Message: message, LastTransitionTime: c.now}
	if holds {
		next.Status = configv1.ConditionTrue
	}
	old := find(c.status, t)
	if old.Type == "" {
		c.status.Conditions = append(c.status.Conditions, next)
		return
	}
	if old.Status == next.Status {
		next.LastTransitionTime = old.LastTransitionTime
	}
	*old = next
}

func (c conditions) holds(t conditionType) bool {
	return find(c.status, t).Status == configv1.ConditionTrue
}

// find returns an empty condition if there is none of that type.
func find(status *configv1.ClusterOperatorStatus, t conditionType) *condition {
	if at := slices.IndexFunc(status.Conditions, func(c condition) bool { return c.Type == t }); at >= 0 {
		return &status.Conditions[at]
	}
	return &condition{}
}
