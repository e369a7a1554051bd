package apiserver

import (
	"context"
	"maps"
	"slices"

	clientv3 "go.etcd.io/etcd/client/v3"
)

// etcdTransactionSize is etcd's default limit on the operations in one transaction.
const etcdTransactionSize = 128

// wipe puts back every key that the scenario touched. Going straight to etcd
// skips finalizers and admission, and takes about a millisecond.
func (m *mirror) wipe(ctx context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, etcdPatience)
	defer cancel()
	if _, err := m.sync(ctx); err != nil {
		return err
	}
	var undo []clientv3.Op
	for _, path := range slices.Sorted(maps.Keys(m.touched)) {
		if original := m.baseline[path]; original != nil {
			undo = append(undo, clientv3.OpPut(path, string(original.Value)))
		} else {
			undo = append(undo, clientv3.OpDelete(path))
		}
	}
	for ops := range slices.Chunk(undo, etcdTransactionSize) {
		done, err := m.etcd.Txn(ctx).Then(ops...).Commit()
		if err != nil {
			return err
		}
		for _, op := range ops {
			if op.IsPut() {
				m.baseline[string(op.KeyBytes())].ModRevision = done.Header.Revision
			}
		}
	}
	_, err := m.sync(ctx)
	return err
}
