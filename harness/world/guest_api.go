package world

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/trace"
)

// maxRequest is over the API server's own limit, so that the refusal is its own.
const maxRequest = 8 << 20

// serveAPI is the proxy between an outside operator and the API server. It is
// also the operator's HTTP_PROXY, as which it lets nothing through.
func (g *guest) serveAPI(run *incarnation, w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodConnect || r.URL.IsAbs() {
		refusal := fmt.Errorf("the operator tried to reach %s, which is not the fake cloud", r.Host)
		g.visit(r.Context(), run, g.lookups, func() { g.fail(refusal) })
		http.Error(w, refusal.Error(), http.StatusForbidden)
		return
	}
	sent, err := io.ReadAll(io.LimitReader(r.Body, maxRequest))
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	if watching, _ := strconv.ParseBool(r.URL.Query().Get("watch")); watching {
		g.relayWatch(run, w, r)
		return
	}
	var response *http.Response
	var reply []byte
	var also chan func()
	if r.Method == http.MethodGet {
		also = g.lookups
	}
	if !g.visit(r.Context(), run, also, func() { response, reply = g.forward(r, sent) }) || response == nil { //nolint:bodyclose // exchange has.
		panic(http.ErrAbortHandler)
	}
	writeReply(w, response.StatusCode, response.Header, reply)
}

func writeReply(w http.ResponseWriter, status int, header http.Header, body []byte) {
	maps.Copy(w.Header(), header)
	w.WriteHeader(status)
	_, _ = w.Write(body) // An operator that has gone needs no reply.
}

// upstream returns the operator's request as the API server is to get it.
func (g *guest) upstream(ctx context.Context, r *http.Request, body []byte) (*http.Request, error) {
	host := strings.TrimSuffix(g.server.Admin.Config(nil).Host, "/")
	request, err := http.NewRequestWithContext(ctx, r.Method, host+r.URL.RequestURI(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	// Every client that prefers protobuf also takes JSON, which the proxy can read. OpenAPI is passed on unread.
	accepted := slices.DeleteFunc(strings.Split(r.Header.Get("Accept"), ","), func(form string) bool {
		return !strings.Contains(form, runtime.ContentTypeJSON) && !strings.HasPrefix(r.URL.Path, "/openapi/")
	})
	request.Header.Set("Accept", cmp.Or(strings.Join(accepted, ","), runtime.ContentTypeJSON))
	request.Header.Set("Content-Type", r.Header.Get("Content-Type"))
	request.Header.Set("User-Agent", r.UserAgent())
	return request, nil
}

func (g *guest) transportOut() http.RoundTripper {
	return g.server.Transport(g.server.Users[userOf(g.family.Name)])
}

// forward makes a request that is no watch. Replies keep their wall times, as the operator's clock and watches have them.
func (g *guest) forward(r *http.Request, sent []byte) (*http.Response, []byte) {
	// A write that has begun is seen through, so that the trace has it.
	request, err := g.upstream(g.ctx, r, sent)
	if err != nil {
		return nil, nil
	}
	g.followChanges()
	response, reply, err := exchange(g.withFaults(g.admitting(g.transportOut())), request)
	if err != nil {
		_ = g.breakDown(fmt.Errorf("a request to the API server failed: %w", err))
		return nil, nil
	}
	if err := timedOut(response, reply, true); err != nil {
		_ = g.breakDown(err)
		return nil, nil
	}
	resource, succeeded := apiserver.TargetOf(r.URL.Path).Resource.Resource, response.StatusCode < http.StatusBadRequest
	switch {
	case succeeded && (resource == "leases" || resource == "events"):
		// Holding on to a lease is no work, and an Event has an entry of its own.
		err = g.takeChanges(trace.Operator, nil, 0)
	case succeeded:
		// The request may be protobuf, but the reply names the object too.
		err = g.account(trace.Operator, request, reply, apiReply{code: response.StatusCode, body: reply})
	default:
		err = g.account(trace.Operator, request, sent, apiReply{code: response.StatusCode, body: reply})
	}
	if err != nil {
		_ = g.breakDown(err)
	}
	if resource != "leases" {
		g.stir()
	}
	for _, stored := range g.followChanges() {
		g.recordEvent(stored.Change)
		g.attribute(stored.Change)
	}
	return response, reply
}

// recordEvent reads an Event as it is stored, which is alike for both of its APIs.
func (g *guest) recordEvent(change object.Change) {
	if change.Key.Kind != "Event" || change.Key.Group != "" || change.New == nil {
		return
	}
	about := func(field string) string { return object.Text(change.New, "involvedObject", field) }
	group, _, grouped := strings.Cut(about("apiVersion"), "/")
	if !grouped {
		group = ""
	}
	g.record(&trace.Entry{
		Type: trace.Event, Actor: trace.Operator, Object: object.Key{Group: group, Kind: about("kind"), Namespace: about("namespace"), Name: about("name")},
		Event: &trace.KubernetesEvent{Type: object.Text(change.New, "type"), Reason: object.Text(change.New, "reason"), Message: object.Text(change.New, "message")},
	})
}
