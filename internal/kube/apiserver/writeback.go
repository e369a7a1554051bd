package apiserver

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	"go.etcd.io/etcd/api/v3/mvccpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
)

// versionsPerRevision is the room for writes that etcd does not see. What it stores at revision 7 is shown
// as version 7,000,000,000, and the replayed writes after that count on from there.
const versionsPerRevision = 1_000_000_000

// writeBack lets the mirror take writes that etcd has not seen, as a write-back cache does. An object that is
// dirty is flushed to etcd just before the API server needs it. The mirror's lock guards all of it.
//
// Two things are therefore not shown as the API server gives them, whether a write was replayed or not. Resource versions
// are the mirror's own. And the API server's clock seems to stand still, or no two runs would store the same managedFields.
type writeBack struct {
	mirror *mirror
	// wallTime is the second in which the scenario began.
	wallTime string
	// version is the latest that has been shown.
	version int64
	records map[object.Key]*record
	// flushes holds the revisions that flushes have made, and that the watch has yet to get past.
	flushes []int64
	// current is true while the mirror is known to have all that etcd does.
	current bool

	// inFlight counts the requests that the API server has yet to answer, and events all that may bear on an answer.
	inFlight, events int
	// writes are what the API server has stored since it was last idle.
	writes []write
	// suspended means that nothing more is replayed, and untranslatable that a request or a reply could not be understood.
	suspended, untranslatable bool
}

// record is what is known of one object.
type record struct {
	path string
	// text is nil once the object is removed. It has the version in it.
	text    []byte
	version int64
	// dirty means that etcd has an older state, and inEtcd that it has any.
	dirty, inEtcd bool
	// alias is the last revision that etcd made for a state which had been shown already.
	alias struct{ revision, version int64 }
}

type write struct {
	key  object.Key
	path string
	text []byte
}

func newWriteBack(m *mirror) *writeBack {
	w := &writeBack{mirror: m, wallTime: time.Now().UTC().Format(time.RFC3339), records: map[object.Key]*record{}}
	w.versionAt(m.revision)
	return w
}

// versionAt returns the version of a revision. All that is replayed afterwards gets a later one.
func (w *writeBack) versionAt(revision int64) int64 {
	w.version = max(w.version, revision*versionsPerRevision)
	return revision * versionsPerRevision
}

// versionOf returns the version that an object has at one of etcd's revisions.
func (w *writeBack) versionOf(key object.Key, revision int64) int64 {
	if r := w.records[key]; r != nil && r.alias.revision == revision {
		return r.alias.version
	}
	return w.versionAt(revision)
}

// revisionOf is the reverse. A version that etcd never had is returned as it is, and so meets a conflict.
func (w *writeBack) revisionOf(key object.Key, version int64) int64 {
	if r := w.records[key]; r != nil && r.alias.version == version {
		return r.alias.revision
	}
	if version%versionsPerRevision == 0 {
		return version / versionsPerRevision
	}
	return version
}

func (w *writeBack) recordOf(key object.Key, path string) *record {
	if w.records[key] == nil {
		w.records[key] = &record{path: path}
	}
	return w.records[key]
}

// apply takes in a change that the watch has brought.
func (w *writeBack) apply(event *clientv3.Event) error {
	m, path, revision := w.mirror, string(event.Kv.Key), event.Kv.ModRevision
	w.flushes = slices.DeleteFunc(w.flushes, func(flush int64) bool { return flush < revision })
	if slices.Contains(w.flushes, revision) {
		return nil
	}
	version := w.versionAt(revision)
	if event.Type == mvccpb.DELETE {
		w.noteStored(write{key: m.touched[path], path: path}, version, nil)
		return nil
	}
	text, o, err := w.decode(event.Kv)
	if err != nil {
		return err
	}
	key := object.KeyOf(o)
	// The API server stores an object anew if the order of its managedFields or of its JSON is not what it would write.
	if r := w.records[key]; r != nil && isSameState(m.store.Get(key), o) {
		r.alias.revision, r.alias.version = revision, r.version
		return nil
	}
	w.noteStored(write{key, path, text}, version, o)
	return nil
}

func (w *writeBack) noteStored(stored write, version int64, o *unstructured.Unstructured) {
	r := w.recordOf(stored.key, stored.path)
	r.text, r.version, r.dirty, r.inEtcd = stored.text, version, false, o != nil
	w.writes = append(w.writes, stored)
	w.mirror.touched[stored.path] = stored.key
	w.mirror.set(stored.key, o)
}

// decode returns what etcd holds as it is to be shown.
func (w *writeBack) decode(kv *mvccpb.KeyValue) (text []byte, _ *unstructured.Unstructured, _ error) {
	d, err := parseDocument(kv.Value)
	if err == nil {
		d.set("resourceVersion", strconv.FormatInt(w.versionAt(kv.ModRevision), 10))
		err = d.stopClock(w.wallTime)
	}
	if err == nil {
		text, err = d.encode()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("decoding %s from etcd: %w", kv.Key, err)
	}
	o, err := w.mirror.parse(text)
	return text, o, err
}

// isSameState reports whether two objects differ in nothing but their versions. Only the second is the caller's own.
func isSameState(old, latest *unstructured.Unstructured) bool {
	if old == nil {
		return false
	}
	defer latest.SetResourceVersion(latest.GetResourceVersion())
	latest.SetResourceVersion(old.GetResourceVersion())
	return reflect.DeepEqual(old.Object, latest.Object)
}

// flush brings etcd up to date with the objects that are needed.
func (w *writeBack) flush(ctx context.Context, isNeeded func(object.Key) bool) error {
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(w.records)), func(key object.Key) bool { return !w.records[key].dirty || !isNeeded(key) })
	for _, key := range keys {
		if err := w.flushOne(ctx, key); err != nil {
			return fmt.Errorf("storing %s in etcd: %w", key, err)
		}
	}
	return nil
}

func (w *writeBack) flushOne(ctx context.Context, key object.Key) error {
	ctx, cancel := context.WithTimeout(ctx, etcdTimeout)
	defer cancel()
	r := w.records[key]
	op := clientv3.OpPut(r.path, string(r.text))
	if r.text == nil {
		op = clientv3.OpDelete(r.path)
	}
	w.mirror.touched[r.path] = key
	done, err := w.mirror.etcd.Txn(ctx).Then(op).Commit()
	if err != nil {
		return err
	}
	w.flushes = append(w.flushes, done.Header.Revision)
	r.dirty, r.inEtcd = false, r.text != nil
	r.alias.revision, r.alias.version = done.Header.Revision, r.version
	return nil
}
