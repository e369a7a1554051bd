package world

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/trace"
)

var writeVerbs = map[string]string{
	http.MethodPost: "create", http.MethodPut: "update", http.MethodPatch: "patch", http.MethodDelete: "delete",
}

// transport is an actor's way to the API server. A write returns only once
// the store and the trace have it, and replies show virtual times.
func (a *API) transport(actor trace.Actor, user *apiserver.User) http.RoundTripper {
	w, next := a.world, a.withMirror(user, a.world.guest.admitting(a.server.Transport(user)))
	if actor == trace.Operator {
		next = a.withFaults(next)
	}
	return apiserver.RoundTripper(func(request *http.Request) (*http.Response, error) {
		if err := w.ctx.Err(); err != nil || w.silenced(actor) {
			return nil, errors.Join(errors.New("the process has ended"), err)
		}
		if request.URL.Query().Get("watch") == "true" {
			return nil, errors.New("a watch that bypasses the manager's cache cannot follow virtual time")
		}
		request, sent, err := w.prepare(actor, request)
		if err != nil {
			return nil, err
		}
		response, reply, err := exchange(next, request)
		if err != nil {
			return nil, w.breakDown(fmt.Errorf("a request to the API server failed: %w", err))
		}
		if err := timedOut(response, reply, w.guest != nil); err != nil {
			return nil, w.breakDown(err)
		}
		if response.StatusCode == http.StatusUnprocessableEntity {
			reply = apiserver.SortCauses(reply)
		}
		var revision int64
		if strings.HasPrefix(response.Header.Get("Content-Type"), runtime.ContentTypeJSON) && response.Header[ownHeader] == nil {
			if reply, revision, err = a.server.Restamp(request, reply); err != nil {
				return nil, w.breakDown(err)
			}
		}
		if err := a.account(actor, request, sent, apiReply{response.StatusCode, reply, revision}); err != nil {
			return nil, w.breakDown(err)
		}
		response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(reply)), int64(len(reply))
		return response, nil
	})
}

// withMirror spares the API server the reads that the mirror can answer. That is current unless another program writes.
func (a *API) withMirror(user *apiserver.User, next http.RoundTripper) http.RoundTripper {
	return apiserver.RoundTripper(func(request *http.Request) (*http.Response, error) {
		if request.Method != http.MethodGet || a.world.guest != nil || a.world.admitted {
			return next.RoundTrip(request)
		}
		body, err := a.server.ReadMirror(user, request)
		if body == nil && err == nil {
			return next.RoundTrip(request)
		}
		return ownResponse(request, http.StatusOK, body), err
	})
}

// ownHeader marks a reply that is not the API server's, and so holds no wall time.
const ownHeader = "X-Seatrial"

func ownResponse(request *http.Request, status int, body []byte) *http.Response {
	return &http.Response{
		StatusCode: status, Request: request, Body: io.NopCloser(bytes.NewReader(body)),
		Header: http.Header{"Content-Type": {runtime.ContentTypeJSON}, ownHeader: {"true"}},
	}
}

// prepare returns the request to send, and its body.
func (w *World) prepare(actor trace.Actor, request *http.Request) (*http.Request, []byte, error) {
	// The caller's deadline is on the wall clock, where a busy machine could make it pass.
	request = request.Clone(w.ctx)
	if request.Body == nil {
		return request, nil, nil
	}
	body, err := io.ReadAll(request.Body)
	if actor == trace.ClusterAPI {
		body = clock.ReplaceWallTimes(body, w.began, w.Now().Format(time.RFC3339))
	}
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return request, body, err
}

func exchange(transport http.RoundTripper, request *http.Request) (*http.Response, []byte, error) {
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, nil, err
	}
	reply, err := io.ReadAll(response.Body)
	return response, reply, errors.Join(err, response.Body.Close())
}

// apiReply is what the API server answered.
type apiReply struct {
	code int
	body []byte
	// revision is the one that a write made. Zero means that it is not known.
	revision int64
}

// account records a write with all that it changed, and notices a missing permission.
func (a *API) account(actor trace.Actor, request *http.Request, sent []byte, got apiReply) error {
	var refusal metav1.Status
	if got.code >= http.StatusBadRequest {
		_ = json.Unmarshal(got.body, &refusal) // Without a message, the code speaks for itself.
	}
	if actor == trace.Operator && got.code == http.StatusForbidden && strings.Contains(refusal.Message, " cannot ") {
		a.world.failRBAC(refusal.Message)
	}
	verb := writeVerbs[request.Method]
	if verb == "" || request.URL.Query().Has("dryRun") {
		return nil
	}
	target := apiserver.TargetOf(request.URL.Path)
	var named metav1.PartialObjectMetadata
	if target.Name == "" {
		_ = json.Unmarshal(sent, &named) // A collection's deletion names no object.
	}
	kind, _ := a.server.Kinds.Serving(target.Resource)
	write := &trace.Entry{
		Type: trace.Write, Actor: actor, Text: strings.TrimSpace(verb + " " + target.Subresource),
		Object: object.NewKey(kind.GroupKind(), target.Namespace, cmp.Or(target.Name, named.Name)),
	}
	if got.code >= http.StatusBadRequest {
		write.Text, write.Failed = fmt.Sprintf("%s: %d %s", write.Text, got.code, refusal.Message), true
	}
	err := a.takeChanges(actor, write, got.revision)
	if actor == trace.Operator {
		a.trip(write)
	}
	return err
}

// takeChanges records all that has been stored since it was last called, after
// the write that caused it and up to its revision, if those are known.
func (a *API) takeChanges(actor trace.Actor, write *trace.Entry, revision int64) error {
	changes, err := a.server.Sync(a.world.ctx, revision)
	a.view.follow()
	if write != nil {
		a.record(write)
	}
	for _, change := range changes {
		a.recordChange(actor, change)
	}
	return err
}
