package apiserver

import (
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"
)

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
