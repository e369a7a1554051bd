package cloud

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
	"k8s.io/utils/clock"

	"github.com/seatrial/seatrial/operator"
)

const (
	callTimeout = 30 * time.Second
	maxDetail   = 400
)

// Caller makes the calls to one vendor.
type Caller struct {
	vendor    string
	explain   func(body []byte) string
	clock     clock.PassiveClock
	tracer    trace.Tracer
	transport recorder
	// limitsWith403 is true of a vendor whose 403 can mean a rate limit.
	limitsWith403 bool
}

// NewCaller returns a Caller. explain picks the message out of the vendor's error body.
func NewCaller(shared operator.Options, vendor string, explain func(body []byte) string) *Caller {
	shared = shared.WithDefaults()
	return &Caller{
		vendor:    vendor,
		explain:   explain,
		clock:     shared.Clock,
		tracer:    shared.TracerProvider.Tracer("github.com/seatrial/seatrial/operator"),
		transport: recorder{next: shared.Transport},
	}
}

// LimitedBy403 returns a Caller that takes a 403 with a Retry-After for a rate limit.
func (c Caller) LimitedBy403() *Caller {
	c.limitsWith403 = true
	return &c
}

// Transport is what the SDK must send its requests through, for Call to see the replies.
func (c *Caller) Transport() http.RoundTripper { return c.transport }

// Call runs one SDK call, named op, which must use the context it is given.
// Any error it returns is an *Error.
func Call[T any](ctx context.Context, c *Caller, op string, do func(context.Context) (T, error)) (T, error) {
	ctx, span := c.tracer.Start(ctx, op, trace.WithSpanKind(trace.SpanKindClient),
		trace.WithAttributes(attribute.String("cloud.provider", c.vendor)))
	defer span.End()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()

	var last reply
	result, err := do(context.WithValue(ctx, replyKey{}, &last))
	if last.status != 0 {
		span.SetAttributes(attribute.Int("http.response.status_code", last.status))
	}
	if err == nil {
		return result, nil
	}
	failure := c.failure(op, last, err)
	span.SetStatus(codes.Error, failure.Summary())
	return result, failure
}

// Do is Call for an SDK call that returns only an error.
func Do(ctx context.Context, c *Caller, op string, do func(context.Context) error) error {
	_, err := Call(ctx, c, op, func(ctx context.Context) (struct{}, error) { return struct{}{}, do(ctx) })
	return err
}

func (c *Caller) failure(op string, last reply, err error) *Error {
	if last.status < http.StatusMultipleChoices {
		return &Error{Op: op, Detail: shorten(transportDetail(last, err))}
	}
	detail := shorten(c.explain(last.body))
	failure := &Error{Op: op, Class: classify(last.status, detail), Status: last.status, Detail: detail}
	if c.mayAskForBreak(last.status) {
		failure.RetryAfter = parseRetryAfter(last.retryAfter, c.clock.Now())
	}
	return failure
}

// mayAskForBreak reports whether Retry-After on a reply with that status tells us to stay away.
// Some vendors put the header on every reply, where it only says when their rate limit's window ends.
func (c *Caller) mayAskForBreak(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable ||
		status == http.StatusForbidden && c.limitsWith403
}

// transportDetail gives the root cause alone: the layers above it add URLs and
// local ports, which change from run to run.
func transportDetail(last reply, err error) string {
	if last.err != nil {
		err = last.err
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return "timed out"
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}

func shorten(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > maxDetail {
		text = text[:maxDetail] + "..."
	}
	return strings.ToValidUTF8(text, "")
}
