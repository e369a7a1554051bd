package trace

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"errors"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/stored"
)

// codec turns entries into bytes and back, with nothing lost or masked. Only the codec that encoded them can decode them.
//
// Calls and resources have unexported fields, which gob leaves out: their kind's traits, and a call's route. So the
// codec keeps a sample for each kind and route, and decodes onto a copy of that.
type codec struct {
	calls     map[sampleKey]fakecloud.Call
	resources map[sampleKey]fakecloud.Resource
	zipper    *flate.Writer
}

type sampleKey struct {
	vendor string
	kind   fakecloud.Kind
	route  string
}

// record is an entry in a form that gob can carry.
type record struct {
	Entry Entry
	Route string
	// Old and New are the states of a change, as JSON.
	Old, New []byte
}

func (c *codec) encode(entries []*Entry) ([]byte, error) {
	if c.zipper == nil {
		c.calls, c.resources = map[sampleKey]fakecloud.Call{}, map[sampleKey]fakecloud.Resource{}
		c.zipper, _ = flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
	}
	records := make([]record, len(entries))
	for n, e := range entries {
		var err error
		if records[n], err = c.recordOf(e); err != nil {
			return nil, err
		}
	}
	var encoded bytes.Buffer
	c.zipper.Reset(&encoded)
	err := errors.Join(gob.NewEncoder(c.zipper).Encode(records), c.zipper.Close())
	return encoded.Bytes(), err
}

func (c *codec) decode(encoded []byte) ([]*Entry, error) {
	var records []record
	if err := gob.NewDecoder(flate.NewReader(bytes.NewReader(encoded))).Decode(&records); err != nil {
		return nil, err
	}
	entries := make([]*Entry, len(records))
	for n, r := range records {
		var err error
		if entries[n], err = c.entryOf(r); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func (c *codec) recordOf(e *Entry) (r record, err error) {
	r.Entry = *e
	if call := e.Call; call != nil {
		r.Route = call.Route()
		c.calls[sampleKey{call.Vendor, call.Kind, r.Route}] = *call
	}
	for _, resource := range resourcesIn(e) {
		c.resources[sampleKey{vendor: resource.Vendor, kind: resource.Kind}] = *resource
	}
	if change := e.Change; change != nil {
		r.Entry.Change = &stored.Change{Key: change.Key}
		if r.Old, err = encodeObject(change.Old); err == nil {
			r.New, err = encodeObject(change.New)
		}
	}
	return r, err
}

func (c *codec) entryOf(r record) (e *Entry, err error) {
	e = new(r.Entry)
	if call := e.Call; call != nil {
		takeUnexported(call, c.calls[sampleKey{call.Vendor, call.Kind, r.Route}])
	}
	for _, resource := range resourcesIn(e) {
		takeUnexported(resource, c.resources[sampleKey{vendor: resource.Vendor, kind: resource.Kind}])
	}
	if change := e.Change; change != nil {
		if change.Old, err = decodeObject(r.Old); err == nil {
			change.New, err = decodeObject(r.New)
		}
	}
	return e, err
}

func resourcesIn(e *Entry) (resources []*fakecloud.Resource) {
	if e.Resource != nil {
		resources = append(resources, &e.Resource.Resource)
	}
	if e.Call != nil {
		for n := range e.Call.Changes {
			resources = append(resources, &e.Call.Changes[n].Resource)
		}
	}
	return resources
}

// takeUnexported gives a struct the unexported fields of a sample.
func takeUnexported[T any](decoded *T, sample T) {
	from, to := reflect.ValueOf(decoded).Elem(), reflect.ValueOf(&sample).Elem()
	for n := range to.NumField() {
		if field := to.Field(n); field.CanSet() {
			field.Set(from.Field(n))
		}
	}
	*decoded = sample
}

func encodeObject(o *unstructured.Unstructured) ([]byte, error) {
	if o == nil {
		return nil, nil
	}
	return json.Marshal(o.Object)
}

func decodeObject(text []byte) (*unstructured.Unstructured, error) {
	if len(text) == 0 {
		return nil, nil
	}
	o := &unstructured.Unstructured{}
	return o, json.Unmarshal(text, &o.Object)
}
