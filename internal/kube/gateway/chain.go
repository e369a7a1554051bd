package gateway

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/trace"
)

// Request is a request that is no watch, with its body read.
type Request struct {
	*http.Request
	Body  []byte
	Actor trace.Actor
	User  *apiserver.User
}

// Reply is the answer to a Request.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte

	// revision is the one that a write made. Zero means that it is not known.
	revision int64
	// own marks a reply that a layer made up. It holds no wall time.
	own bool
}

// A Handler answers a request. An error means that there is no reply at all.
type Handler func(*Request) (*Reply, error)

// A Layer does one job on the way to the API server and back.
type Layer func(next Handler) Handler

// chain puts layers before the API server, the outermost first.
func (g *Gateway) chain(layers ...Layer) Handler {
	handler := g.send
	for _, layer := range slices.Backward(layers) {
		handler = layer(handler)
	}
	return g.notePermissions(handler)
}

// Transport is the way for an actor in this process, which lives in virtual time.
func (g *Gateway) Transport(actor trace.Actor, user *apiserver.User) http.RoundTripper {
	handler := g.chain(
		g.refuseAfterEnd,
		refuseWatches,
		g.breakDownOnError,
		g.recordWrites,
		g.showVirtualTimes,
		sortValidationErrors,
		g.injectFaults,
		g.answerFromMirror,
		g.replayAnswers,
		g.detectStall,
		g.wrapWrites,
	)
	return apiserver.RoundTripper(func(r *http.Request) (*http.Response, error) {
		request := &Request{Request: r, Actor: actor, User: user}
		if r.Body != nil {
			var err error
			if request.Body, err = io.ReadAll(r.Body); err != nil {
				return nil, err
			}
		}
		reply, err := handler(request)
		if err != nil {
			return nil, err
		}
		return &http.Response{
			StatusCode: reply.Status, Header: reply.Header, Request: r,
			Body: io.NopCloser(bytes.NewReader(reply.Body)), ContentLength: int64(len(reply.Body)),
		}, nil
	})
}

// WallClockHandler is the way for an operator in another process that reads the wall clock.
// Its replies keep their wall times, since its own clock and its watches have those.
func (g *Gateway) WallClockHandler() Handler {
	return g.chain(
		g.breakDownOnError,
		g.recordExternalWrites,
		g.injectFaults,
		g.detectStall,
		g.wrapWrites,
	)
}

// send ends every chain. It puts the scenario's context in place of the caller's, whose deadline is on the
// wall clock, where a busy machine could make it pass. And a write that has begun is then seen through.
func (g *Gateway) send(r *Request) (*Reply, error) {
	request := r.Clone(g.ctx)
	request.GetBody = func() (io.ReadCloser, error) {
		if len(r.Body) == 0 {
			return http.NoBody, nil
		}
		return io.NopCloser(bytes.NewReader(r.Body)), nil
	}
	request.Body, _ = request.GetBody()
	request.ContentLength = int64(len(r.Body))
	response, err := g.backend.Transport(r.User).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	return &Reply{Status: response.StatusCode, Header: response.Header, Body: body}, errors.Join(err, response.Body.Close())
}

func ownReply(status int, body []byte) *Reply {
	return &Reply{Status: status, Header: http.Header{"Content-Type": {runtime.ContentTypeJSON}}, Body: body, own: true}
}
