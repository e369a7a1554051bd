package gateway

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/refusal"
	"github.com/seatrial/seatrial/internal/trace"
)

// refuseAfterEnd lets nothing through from a crashed operator, or once the scenario is over.
func (g *Gateway) refuseAfterEnd(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		crashed := r.Actor == trace.Operator && g.options.OperatorCrashed()
		if err := g.ctx.Err(); err != nil || crashed {
			return nil, errors.Join(errors.New("the process has ended"), err)
		}
		return next(r)
	}
}

func refuseWatches(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		if r.URL.Query().Get("watch") == "true" {
			return nil, errors.New("a watch that bypasses the manager's cache cannot follow virtual time")
		}
		return next(r)
	}
}

// breakDownOnError leaves the scenario with no verdict if a request gets no reply. The caller
// would take that for a fault, and the scenario has asked for none.
func (g *Gateway) breakDownOnError(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		reply, err := next(r)
		if err != nil {
			return nil, g.options.Reporter.BreakDown(fmt.Errorf("a request to the API server failed: %w", err))
		}
		return reply, nil
	}
}

// showVirtualTimes gives the objects in a reply the times of creation and deletion that the store shows.
func (g *Gateway) showVirtualTimes(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		reply, err := next(r)
		if err != nil || reply.own || !strings.HasPrefix(reply.Header.Get("Content-Type"), runtime.ContentTypeJSON) {
			return reply, err
		}
		reply.Body, reply.revision, err = g.backend.Restamp(r.Request, reply.Body)
		return reply, err
	}
}

func sortValidationErrors(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		reply, err := next(r)
		if err == nil && reply.Status == http.StatusUnprocessableEntity {
			reply.Body = refusal.SortCauses(reply.Body)
		}
		return reply, err
	}
}

// injectFaults fails those of the operator's requests that the scenario says to.
func (g *Gateway) injectFaults(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		// A dry run is no write, and is not in the trace for anyone to count.
		if r.Actor != trace.Operator || g.Faults.isEmpty() || r.URL.Query().Has("dryRun") {
			return next(r)
		}
		target, access := apiserver.TargetOf(r.URL.Path), Writes
		if r.Method == http.MethodGet {
			access = Reads
		} else if target.Subresource == "status" {
			access = StatusWrites
		}
		injected := g.Faults.Fire(g.KindOf(target.Resource), access)
		if injected == nil {
			return next(r)
		}
		body, err := json.Marshal(injected.ErrStatus)
		return ownReply(int(injected.ErrStatus.Code), body), err
	}
}

// answerFromMirror spares the API server the reads that the store can answer.
func (g *Gateway) answerFromMirror(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		if r.Method != http.MethodGet || g.shared {
			return next(r)
		}
		body, err := g.backend.ReadMirror(r.User, r.WithContext(g.ctx))
		if body == nil && err == nil {
			return next(r)
		}
		return ownReply(http.StatusOK, body), err
	}
}

// detectStall turns a reply which says that the control plane itself ran out of time into an error.
func (g *Gateway) detectStall(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		reply, err := next(r)
		if err == nil && isStall(reply, g.aroundWrites != nil) {
			return nil, fmt.Errorf("the control plane timed out, so the machine is stalled or too slow: %.300s", reply.Body)
		}
		return reply, err
	}
}

// isStall tells a timeout of the control plane from other errors. An operator in another process answers for its own webhooks.
func isStall(reply *Reply, externalWebhooks bool) bool {
	if reply.Status < http.StatusInternalServerError {
		return false
	}
	body := string(reply.Body)
	blamesWebhook := refusal.ByWebhook(body) || externalWebhooks && refusal.MentionsWebhook(body)
	return !blamesWebhook && (reply.Status == http.StatusGatewayTimeout || refusal.ForTimeout(body))
}

// wrapWrites applies the layer that AroundWrites was given.
func (g *Gateway) wrapWrites(next Handler) Handler {
	return func(r *Request) (*Reply, error) {
		if g.aroundWrites == nil || r.Method == http.MethodGet {
			return next(r)
		}
		return g.aroundWrites(next)(r)
	}
}
