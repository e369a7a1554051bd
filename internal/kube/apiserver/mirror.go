package apiserver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"go.etcd.io/etcd/api/v3/mvccpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/stored"
)

// etcdTimeout is how long etcd may take to answer before it counts as dead.
const etcdTimeout = time.Minute

// mirror keeps a store equal to etcd. One watch on every key gives all changes
// of all kinds in one order, and etcd's revision says exactly when it has caught up.
type mirror struct {
	etcd *clientv3.Client
	// offered are the CRDs that every store holds, installed yet or not, by etcd key.
	offered map[string]*unstructured.Unstructured

	mu       sync.Mutex
	events   clientv3.WatchChan
	revision int64
	// compacted is the revision before which a wipe last dropped the history.
	compacted int64
	// baseline is what etcd held before the first scenario.
	baseline map[string]*mvccpb.KeyValue
	// touched holds the etcd keys that the scenario has written, each with its object.
	touched map[string]object.Key
	store   *store.Store
	stamps  *stamps
	// encoded holds the JSON of those of the store's objects that have been read.
	encoded map[*unstructured.Unstructured][]byte
	// changes are those that Sync has yet to return.
	changes []stored.Change
	// writeBack is nil unless the scenario's requests may be replayed.
	writeBack *writeBack
}

func newMirror(url string, crds []*apiextensionsv1.CustomResourceDefinition) (*mirror, error) {
	m := &mirror{offered: map[string]*unstructured.Unstructured{}}
	for _, crd := range crds {
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(crd)
		if err != nil {
			return nil, err
		}
		m.offered[crdPrefix+crd.Name] = &unstructured.Unstructured{Object: content}
	}
	const window = 16 << 20
	var err error
	m.etcd, err = clientv3.New(clientv3.Config{
		Endpoints: []string{url}, Logger: zap.NewNop(),
		// With windows that may grow, gRPC follows each message with a ping.
		DialOptions: []grpc.DialOption{grpc.WithNoProxy(), grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(window)},
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (m *mirror) close() { _ = m.etcd.Close() }

func (m *mirror) begin(ctx context.Context, now func() time.Time, replays bool) (*store.Store, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.baseline == nil {
		all, err := m.etcd.Get(ctx, registry, clientv3.WithPrefix())
		if err != nil {
			return nil, fmt.Errorf("reading etcd: %w", err)
		}
		m.baseline, m.revision = map[string]*mvccpb.KeyValue{}, all.Header.Revision
		for _, kv := range all.Kvs {
			m.baseline[string(kv.Key)] = kv
		}
		m.events = m.etcd.Watch(m.etcd.Ctx(), "", clientv3.WithPrefix(), clientv3.WithRev(m.revision+1))
	}
	m.touched, m.stamps, m.encoded = map[string]object.Key{}, newStamps(now), map[*unstructured.Unstructured][]byte{}
	m.changes, m.writeBack = nil, nil
	if replays {
		m.writeBack = newWriteBack(m)
	}

	// The store begins with the CRDs and the namespaces. The rest of the baseline is the API server's own.
	var initial []*unstructured.Unstructured
	for _, crd := range m.offered {
		initial = append(initial, crd)
	}
	for key, kv := range m.baseline {
		if strings.HasPrefix(key, namespacePrefix) {
			namespace, err := m.decode(kv)
			if err != nil {
				return nil, err
			}
			initial = append(initial, namespace)
		}
	}
	m.store = store.New(initial...)
	return m.store, nil
}

// Sync brings the store up to date with all that has been written, and returns what changed.
// Given the revision of the last write, it need not ask etcd for it. Zero means that it is not known.
func (s *Server) Sync(ctx context.Context, revision int64) (changes []stored.Change, err error) {
	m := s.mirror
	m.mu.Lock()
	defer m.mu.Unlock()
	switch w := m.writeBack; {
	case w == nil:
		err = m.sync(ctx, revision)
	case !w.current || w.suspended:
		// What the caller takes for a revision is one of the mirror's own versions.
		err = m.sync(ctx, 0)
		w.current = w.inFlight == 0
	}
	changes, m.changes = m.changes, nil
	return changes, err
}

func (m *mirror) sync(ctx context.Context, revision int64) error {
	ctx, cancel := context.WithTimeout(ctx, etcdTimeout)
	defer cancel()
	// Ask etcd for its revision if the reply did not give a newer one. That happens when the
	// caller passes 0, and when a write removes an object's last finalizer: the API server
	// deletes the object, but its reply still carries the old resourceVersion.
	if revision <= m.knownRevision() {
		latest, err := m.etcd.Get(ctx, registry, clientv3.WithCountOnly(), clientv3.WithSerializable())
		if err != nil {
			return fmt.Errorf("asking etcd for its revision: %w", err)
		}
		revision = latest.Header.Revision
	}
	for m.revision < revision {
		select {
		case <-ctx.Done():
			return fmt.Errorf("watching etcd: %w", ctx.Err())
		case batch, open := <-m.events:
			if !open || batch.Err() != nil {
				return errors.Join(errors.New("the watch on etcd ended"), batch.Err())
			}
			for _, event := range batch.Events {
				if err := m.apply(event); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// knownRevision is the latest that holds no news. The watch may have yet to bring a flush.
func (m *mirror) knownRevision() int64 {
	if m.writeBack == nil {
		return m.revision
	}
	return slices.Max(append([]int64{m.revision}, m.writeBack.flushes...))
}

// version is the resource version of the store as a whole.
func (m *mirror) version() int64 {
	if m.writeBack == nil {
		return m.revision
	}
	return m.writeBack.version
}

func (m *mirror) apply(event *clientv3.Event) error {
	m.revision = event.Kv.ModRevision
	path := string(event.Kv.Key)
	switch {
	case isHousekeeping(path) || m.offered[path] != nil:
		return nil
	case m.writeBack != nil:
		return m.writeBack.apply(event)
	case event.Type == mvccpb.DELETE:
		key := m.touched[path]
		// The key may be one of the baseline's, which the wipe must then put back.
		m.touched[path] = key
		m.set(key, nil)
		return nil
	}
	o, err := m.decode(event.Kv)
	if err != nil {
		return err
	}
	m.touched[path] = object.KeyOf(o)
	m.set(m.touched[path], o)
	return nil
}

// set stores an object, or removes it when o is nil.
func (m *mirror) set(key object.Key, o *unstructured.Unstructured) {
	stored := m.store.Set(key, o)
	delete(m.encoded, stored.Old)
	if stored.Significant {
		m.changes = append(m.changes, stored.Change)
	}
}

func (m *mirror) decode(kv *mvccpb.KeyValue) (*unstructured.Unstructured, error) {
	if m.writeBack != nil {
		_, o, err := m.writeBack.decode(kv)
		return o, err
	}
	o, err := m.parse(kv.Value)
	if err != nil {
		return nil, fmt.Errorf("decoding %s from etcd: %w", kv.Key, err)
	}
	o.SetResourceVersion(strconv.FormatInt(kv.ModRevision, 10))
	return o, nil
}

// parse returns an object with its virtual times.
func (m *mirror) parse(text []byte) (*unstructured.Unstructured, error) {
	o := &unstructured.Unstructured{}
	if err := json.Unmarshal(text, &o.Object); err != nil {
		return nil, err
	}
	m.stamps.apply(o)
	return o, nil
}
