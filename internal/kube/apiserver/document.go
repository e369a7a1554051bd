package apiserver

import (
	"cmp"
	"encoding/json"
	"slices"
)

// document is the JSON of an object or a list, taken apart only as far as its metadata.
type document struct {
	fields, metadata map[string]json.RawMessage
}

func parseDocument(text []byte) (d document, err error) {
	if err := json.Unmarshal(text, &d.fields); err != nil || d.fields["metadata"] == nil {
		return d, err
	}
	return d, json.Unmarshal(d.fields["metadata"], &d.metadata)
}

// get returns a string of the metadata, or nothing.
func (d document) get(field string) (value string) {
	_ = json.Unmarshal(d.metadata[field], &value) // It may be missing.
	return value
}

// set sets a string of the metadata, which must need no escapes.
func (d document) set(field, value string) { d.metadata[field] = json.RawMessage(`"` + value + `"`) }

// fieldManager is an entry of managedFields, with its fields in the order in which they are written.
type fieldManager struct {
	APIVersion  string          `json:"apiVersion,omitempty"`
	FieldsType  string          `json:"fieldsType,omitempty"`
	FieldsV1    json.RawMessage `json:"fieldsV1,omitempty"`
	Manager     string          `json:"manager,omitempty"`
	Operation   string          `json:"operation,omitempty"`
	Subresource string          `json:"subresource,omitempty"`
	Time        string          `json:"time,omitempty"`
}

// stopClock makes an object what it would be if the API server's clock had stood still since a time.
func (d document) stopClock(at string) (err error) {
	for _, field := range []string{"creationTimestamp", "deletionTimestamp"} {
		if d.get(field) != "" {
			d.set(field, at)
		}
	}
	if d.metadata["managedFields"] == nil {
		return nil
	}
	var managers []fieldManager
	if err := json.Unmarshal(d.metadata["managedFields"], &managers); err != nil {
		return err
	}
	for n := range managers {
		managers[n].Time = min(managers[n].Time, at)
	}
	// That is the order which the API server gives them.
	slices.SortStableFunc(managers, func(a, b fieldManager) int {
		return cmp.Or(cmp.Compare(a.Operation, b.Operation), cmp.Compare(a.Time, b.Time), cmp.Compare(a.Manager, b.Manager),
			cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Subresource, b.Subresource))
	})
	d.metadata["managedFields"], err = json.Marshal(managers)
	return err
}

func (d document) encode() (_ []byte, err error) {
	if d.metadata != nil {
		if d.fields["metadata"], err = json.Marshal(d.metadata); err != nil {
			return nil, err
		}
	}
	return json.Marshal(d.fields)
}
