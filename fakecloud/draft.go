package fakecloud

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	jsonpatch "github.com/evanphx/json-patch/v5"
)

// Draft is what Cloud.Create was asked for.
type Draft struct {
	Name string
	// Parent is the document's "parent" key: the name or ID of the resource to
	// put this one in. Empty means the only one there is.
	Parent string
	doc    json.RawMessage
}

// Decode reads the vendor JSON over the defaults already in target. A field
// that target lacks is an error, so that a typing mistake is never ignored.
func (d Draft) Decode(target any) error { return decodeStrictly(d.doc, target) }

func newDraft(name string, doc json.RawMessage) (Draft, error) {
	var fields map[string]json.RawMessage
	if len(bytes.TrimSpace(doc)) > 0 {
		if err := json.Unmarshal(doc, &fields); err != nil {
			return Draft{}, fmt.Errorf("the document must be an object: %w", err)
		}
	}
	parent := string(bytes.Trim(fields["parent"], `"`)) // It is a name, or an ID as a string or a number.
	delete(fields, "parent")
	return Draft{Name: name, Parent: parent, doc: mustMarshal(fields)}, nil
}

// Merge does what Cloud.Change does, for a Behaviour.Make that has fields left over.
func (it *Item[T]) Merge(mergePatch json.RawMessage) (err error) {
	if !bytes.HasPrefix(bytes.TrimSpace(mergePatch), []byte("{")) {
		return errors.New("the patch must be an object")
	}
	before := it.View()
	merged, err := jsonpatch.MergePatch(mustMarshal(before), mergePatch)
	if err != nil {
		return err
	}
	var after T
	if err := decodeStrictly(merged, &after); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			it.Data = before
		}
	}()
	it.Data = after
	wanted := mustMarshal(after)
	if derived := mustMarshal(it.View()); !bytes.Equal(derived, wanted) {
		kept, _ := jsonpatch.CreateMergePatch(wanted, derived) // Both are objects that were just marshalled.
		return fmt.Errorf("the cloud works out %s from other resources: change those instead", kept)
	}
	if hook := it.table.behaviour.Changed; hook != nil {
		return hook(it, before)
	}
	return nil
}

func decodeStrictly(doc json.RawMessage, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(doc))
	decoder.DisallowUnknownFields()
	return decoder.Decode(target)
}
