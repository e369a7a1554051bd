package operator

import (
	"math/rand/v2"
	"net/http"

	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"
	"k8s.io/utils/clock"
)

// Options are the settings shared by all families. The zero value suits production.
type Options struct {
	// Clock stamps conditions and ages tokens. Unset means the wall clock.
	Clock clock.PassiveClock

	// Jitter returns a number in [0, 1) that spreads retries. Unset means a random one.
	Jitter func() float64

	// WatchFilter confines the controllers to objects whose cluster.x-k8s.io/watch-filter
	// label has this value. Unset means all objects.
	WatchFilter string

	// Transport carries every request to a cloud. Unset means http.DefaultTransport.
	Transport http.RoundTripper

	// TracerProvider receives a span for each reconcile and cloud call. Unset means no tracing.
	TracerProvider trace.TracerProvider
}

// WithDefaults returns a copy in which nothing but WatchFilter is unset.
func (o Options) WithDefaults() Options {
	if o.Clock == nil {
		o.Clock = clock.RealClock{}
	}
	if o.Jitter == nil {
		o.Jitter = rand.Float64
	}
	if o.Transport == nil {
		o.Transport = http.DefaultTransport
	}
	if o.TracerProvider == nil {
		o.TracerProvider = noop.NewTracerProvider()
	}
	return o
}
