package trace

import (
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/stored"
)

// Type says what an entry records.
type Type string

// The types of entry.
const (
	Step      Type = "step"      // a step begins
	Reconcile Type = "reconcile" // a reconcile begins
	Result    Type = "result"    // it ends
	Write     Type = "write"     // a request to change something in the API server
	Change    Type = "change"    // a stored object changed
	Condition Type = "condition" // one of its conditions appeared or changed
	Event     Type = "event"     // a controller emitted a Kubernetes Event
	Call      Type = "call"      // a request to the cloud
	Resource  Type = "resource"  // a cloud resource changed
	Fault     Type = "fault"     // an injected fault fired
	Log       Type = "log"       // a controller logged a line
	Lifecycle Type = "lifecycle" // the operator stopped, started or crashed
	Panic     Type = "panic"     // a reconcile panicked
)

// Actor says who did something.
type Actor string

// The actors.
const (
	Scenario   Actor = "scenario"
	Operator   Actor = "operator"
	ClusterAPI Actor = "cluster-api"
	Kubernetes Actor = "kubernetes"
	Cloud      Actor = "cloud"
)

// Entry is one thing that happened. Of the pointers, only its Type's is set.
type Entry struct {
	// At is the virtual time since the scenario began.
	At    time.Duration
	Type  Type
	Actor Actor
	// Object is the object concerned; for a call or a log line, the one being reconciled.
	Object object.Key
	// Site names the API server that a write or a change is in. Unset means the management cluster's.
	Site string
	// Workload is the "namespace/name" of a Cluster, if a write or a change is in its workload cluster instead.
	Workload string
	Text     string
	// Failed marks a refused write, a reconcile that returned an error, and an error in the log.
	Failed bool
	// Source is the file and line from which a manager from "seatrial build" made a call or a write, relative to its module.
	// For a panic in a reconcile it is the function and line, with which Text also ends.
	Source string

	Change    *stored.Change
	Condition *object.Condition
	Event     *KubernetesEvent
	Call      *fakecloud.Call
	Resource  *fakecloud.Change
}

// KubernetesEvent is an Event as a controller emitted it.
type KubernetesEvent struct {
	Type    string `json:"type"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// IsOperatorWrite reports whether the operator tried to change the cloud or the API server.
func (e *Entry) IsOperatorWrite() bool {
	return e.Actor == Operator && (e.Type == Write || e.Type == Event || e.Type == Call && e.Call.IsWrite())
}
