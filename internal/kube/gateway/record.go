package gateway

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/refusal"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

var writeVerbs = map[string]string{
	http.MethodPost: "create", http.MethodPut: "update", http.MethodPatch: "patch", http.MethodDelete: "delete",
}

// recordWrites puts a write into the trace with all that it changed, before the caller sees the reply.
func (g *Gateway) recordWrites(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		reply, err := next(r)
		if err != nil {
			return nil, err
		}
		return reply, g.recordWrite(r, reply, r.Body)
	}
}

// recordExternalWrites is recordWrites for an operator in another process.
func (g *Gateway) recordExternalWrites(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		reply, err := next(r)
		if err != nil {
			return nil, err
		}
		resource := apiserver.TargetOf(r.URL.Path).Resource.Resource
		switch {
		case reply.Status >= http.StatusBadRequest:
			return reply, g.recordWrite(r, reply, r.Body)
		case resource == "leases" || resource == "events":
			// Renewing a lease is no work, and an Event gets an entry of its own.
			return reply, g.RecordChanges(r.Actor)
		}
		// The request may be protobuf, but the reply names the object too.
		return reply, g.recordWrite(r, reply, reply.Body)
	}
}

// recordWrite records a request if it is a write. Where its path has no name, the document has it.
func (g *Gateway) recordWrite(r *Request, reply *Reply, document []byte) error {
	message := g.CheckRefusal(r.Actor, reply)
	verb := writeVerbs[r.Method]
	if verb == "" || r.URL.Query().Has("dryRun") {
		return nil
	}
	target := apiserver.TargetOf(r.URL.Path)
	if target.Name == "" {
		target.Name = apiserver.NameIn(document) // A collection's deletion names no object.
	}
	write := &trace.Entry{
		Type: trace.Write, Actor: r.Actor, Text: strings.TrimSpace(verb + " " + target.Subresource),
		Object: object.NewKey(g.KindOf(target.Resource), target.Namespace, target.Name),
	}
	if reply.Status >= http.StatusBadRequest {
		write.Text, write.Failed = fmt.Sprintf("%s: %d %s", write.Text, reply.Status, message), true
	}
	err := g.sync(r.Actor, write, reply.revision)
	if r.Actor == trace.Operator {
		g.Faults.afterWrite(write.Object.GroupKind())
	}
	return err
}

// CheckRefusal returns the message of a reply that is a refusal. If it says that
// the operator lacks a permission, the scenario fails.
func (g *Gateway) CheckRefusal(actor trace.Actor, reply *Reply) (message string) {
	if reply.Status < http.StatusBadRequest {
		return ""
	}
	var status metav1.Status
	_ = json.Unmarshal(reply.Body, &status) // Without a message, the status speaks for itself.
	if actor == trace.Operator && reply.Status == http.StatusForbidden && refusal.ForPermission(status.Message) {
		g.failForPermission(status.Message)
	}
	return status.Message
}

// RecordChanges records all that has been stored and is not in the trace yet, as an actor's doing.
func (g *Gateway) RecordChanges(actor trace.Actor) error { return g.sync(actor, nil, 0) }

// sync brings the store up to a revision, or to the latest if that is zero. It records the
// changes, after the write that caused them if that is known.
func (g *Gateway) sync(actor trace.Actor, write *trace.Entry, revision int64) error {
	changes, err := g.backend.Sync(g.ctx, revision)
	g.View.follow()
	if write != nil {
		g.Record(write)
	}
	for _, change := range changes {
		g.recordChange(actor, change)
	}
	if err != nil || !slices.ContainsFunc(changes, isOfPolicy) {
		return err
	}
	// Otherwise the speed of the machine would decide which of the next requests the policy meets.
	g.policiesChanged = true
	return g.Server.AwaitPolicies(g.ctx)
}

// isOfPolicy reports whether a change is to a validating admission policy or its binding.
func isOfPolicy(change stored.Change) bool {
	return change.Key.Group == admissionv1.GroupName && strings.HasPrefix(change.Key.Kind, "ValidatingAdmissionPolicy")
}

// recordChange records a change, and each condition that it changed.
func (g *Gateway) recordChange(actor trace.Actor, change stored.Change) {
	g.options.OnChange(change)
	g.Record(&trace.Entry{Type: trace.Change, Actor: actor, Object: change.Key, Change: &change, Text: change.What()})
	for _, condition := range object.Conditions(change.New) {
		before, _ := object.FindCondition(change.Old, condition.Type)
		if before != condition {
			g.Record(&trace.Entry{Type: trace.Condition, Actor: actor, Object: change.Key, Condition: &condition})
		}
	}
}

// Record records an entry as having happened in this API server.
func (g *Gateway) Record(e *trace.Entry) {
	e.Site = g.Site
	g.options.Reporter.Record(e)
}
