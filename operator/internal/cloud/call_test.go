package cloud_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// canned answers every request the same way, without a socket.
type canned struct {
	status           int
	body, retryAfter string
	err              error
}

func (c canned) RoundTrip(req *http.Request) (*http.Response, error) {
	if _, ok := req.Context().Deadline(); !ok {
		return nil, errors.New("the request has no deadline")
	}
	if c.err != nil {
		return nil, c.err
	}
	return &http.Response{StatusCode: c.status, Header: http.Header{"Retry-After": {c.retryAfter}}, Body: io.NopCloser(strings.NewReader(c.body))}, nil
}

func TestCallDescribesFailures(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	reset := &net.OpError{Op: "read", Net: "tcp", Addr: &net.TCPAddr{Port: 41234}, Err: syscall.ECONNRESET}
	for name, tc := range map[string]struct {
		reply   canned
		want    cloud.Error
		refused bool
	}{
		"not found":     {canned{status: 404, body: "no\n such"}, cloud.Error{Class: cloud.NotFound, Status: 404, Detail: "no such"}, true},
		"no right":      {canned{status: 403}, cloud.Error{Class: cloud.Unauthorized, Status: 403}, true},
		"quota":         {canned{status: 403, body: "Quota"}, cloud.Error{Class: cloud.Invalid, Status: 403, Detail: "Quota"}, true},
		"conflict":      {canned{status: 409}, cloud.Error{Class: cloud.Conflict, Status: 409}, true},
		"wait, seconds": {canned{status: 429, retryAfter: "90"}, cloud.Error{Status: 429, RetryAfter: 90 * time.Second}, true},
		"wait, date":    {canned{status: 503, retryAfter: "Tue, 01 Jan 2030 00:02:00 GMT"}, cloud.Error{Status: 503, RetryAfter: 2 * time.Minute}, true},
		"wait, garbage": {canned{status: 503, retryAfter: "-1"}, cloud.Error{Status: 503}, true},
		"window, 400":   {canned{status: 400, retryAfter: "119"}, cloud.Error{Class: cloud.Invalid, Status: 400}, true},
		"window, 401":   {canned{status: 401, retryAfter: "119"}, cloud.Error{Class: cloud.Unauthorized, Status: 401}, true},
		"window, 403":   {canned{status: 403, retryAfter: "119"}, cloud.Error{Class: cloud.Unauthorized, Status: 403}, true},
		"window, 500":   {canned{status: 500, retryAfter: "119"}, cloud.Error{Status: 500}, true},
		"gateway":       {canned{status: 504}, cloud.Error{Status: 504}, false},
		"unreadable":    {canned{status: 200}, cloud.Error{Detail: "the SDK's own error"}, false},
		"reset":         {canned{err: reset}, cloud.Error{Detail: syscall.ECONNRESET.Error()}, false},
		"timeout":       {canned{err: context.DeadlineExceeded}, cloud.Error{Detail: "timed out"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			spans := tracetest.NewSpanRecorder()
			caller := cloud.NewCaller(operator.Options{
				Clock:          clocktesting.NewFakePassiveClock(now),
				Transport:      tc.reply,
				TracerProvider: sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans)),
			}, "test", func(body []byte) string { return string(body) })

			err := cloud.Do(t.Context(), caller, "get server", func(ctx context.Context) error {
				if resp, err := caller.Transport().RoundTrip(new(http.Request).WithContext(ctx)); err == nil {
					_ = resp.Body.Close()
				}
				return errors.New("the SDK's own error")
			})

			tc.want.Op = "get server"
			if got, ok := errors.AsType[*cloud.Error](err); !ok || *got != tc.want || cloud.Refused(err) != tc.refused {
				t.Errorf("got %#v (refused: %v), want %#v", got, cloud.Refused(err), tc.want)
			}
			if ended := spans.Ended(); len(ended) != 1 || ended[0].Name() != "get server" || ended[0].Status().Code != codes.Error {
				t.Errorf("got spans %v, want one that failed", ended)
			}
		})
	}
}
