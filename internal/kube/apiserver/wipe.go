package apiserver

import (
	"context"
	"errors"
	"maps"
	"slices"

	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
)

// etcdTransactionSize is etcd's default limit on the operations in one transaction.
const etcdTransactionSize = 128

// keptRevisions is how much history etcd gathers before a wipe drops it.
const keptRevisions = 2000

// wipe puts back every key that the scenario touched. Going straight to etcd
// skips finalizers and admission, and takes about a millisecond.
func (m *mirror) wipe(ctx context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, etcdTimeout)
	defer cancel()
	// What is dirty is dropped.
	m.writeBack = nil
	if err := m.sync(ctx, 0); err != nil {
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
	if err := m.sync(ctx, 0); err != nil {
		return err
	}
	return m.compact(ctx)
}

// compact drops etcd's history once there is enough of it.
func (m *mirror) compact(ctx context.Context) error {
	if m.revision < m.compacted+keptRevisions {
		return nil
	}
	// The API server compacts too, every 5 minutes, and may have got there first.
	m.compacted = m.revision
	if _, err := m.etcd.Compact(ctx, m.revision); !errors.Is(err, rpctypes.ErrCompacted) {
		return err
	}
	return nil
}
