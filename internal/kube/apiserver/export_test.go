package apiserver

import (
	"net/http"
	"testing"

	"k8s.io/client-go/rest"
)

// WrapTransports wraps the transport of every user that is made until the benchmark ends.
func WrapTransports(b *testing.B, wrap func(http.RoundTripper) http.RoundTripper) {
	transportFor = func(config *rest.Config) (http.RoundTripper, error) {
		transport, err := rest.TransportFor(config)
		return wrap(transport), err
	}
	b.Cleanup(func() { transportFor = rest.TransportFor })
}
