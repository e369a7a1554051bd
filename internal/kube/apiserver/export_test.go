package apiserver

import (
	"net/http"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"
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

// MirroredKeys returns the keys in etcd whose changes the mirror would take for a scenario's.
func (s *Server) MirroredKeys(t *testing.T) (keys []string) {
	all, err := s.mirror.etcd.Get(t.Context(), "", clientv3.WithPrefix(), clientv3.WithKeysOnly())
	if err != nil {
		t.Fatal(err)
	}
	for _, kv := range all.Kvs {
		if !isHousekeeping(string(kv.Key)) {
			keys = append(keys, string(kv.Key))
		}
	}
	return keys
}
