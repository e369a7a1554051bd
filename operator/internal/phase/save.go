package phase

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	jsonpatch "github.com/evanphx/json-patch/v5"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// snapshot is an object as JSON, in the two parts that are written separately.
type snapshot struct{ main, status []byte }

func snapshotOf(obj client.Object) (snapshot, error) {
	var parts struct {
		Spec   json.RawMessage `json:"spec"`
		Status json.RawMessage `json:"status"`
	}
	whole, err := json.Marshal(obj)
	if err != nil {
		return snapshot{}, err
	}
	if err := json.Unmarshal(whole, &parts); err != nil {
		return snapshot{}, err
	}
	main, err := json.Marshal(struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     json.RawMessage   `json:"spec,omitempty"`
	}{metav1.ObjectMeta{
		Labels:          obj.GetLabels(),
		Annotations:     obj.GetAnnotations(),
		Finalizers:      obj.GetFinalizers(),
		OwnerReferences: obj.GetOwnerReferences(),
	}, parts.Spec})
	if err != nil {
		return snapshot{}, err
	}
	status, err := json.Marshal(struct {
		Status json.RawMessage `json:"status,omitempty"`
	}{parts.Status})
	return snapshot{main: main, status: status}, err
}

// Save stores the changes made so far, and writes nothing if there are none.
// The conditions of this pass follow only when it ends, so that they do not flicker.
func (p *Pass[T]) Save(ctx context.Context) error {
	if err := p.SaveMain(ctx); err != nil {
		return err
	}
	return p.saveStatus(ctx)
}

// SaveMain stores metadata and spec. The version in the patch keeps it from
// undoing someone else's change to a list, such as the finalizers.
func (p *Pass[T]) SaveMain(ctx context.Context) error {
	now, err := snapshotOf(p.Object)
	if err != nil || bytes.Equal(now.main, p.stored.main) {
		return err
	}
	locked, err := jsonpatch.MergePatch(now.main, fmt.Appendf(nil, `{"metadata":{"resourceVersion":%q}}`, p.Object.GetResourceVersion()))
	if err != nil {
		return err
	}
	reply, patch, err := p.patch(p.stored.main, locked)
	if err != nil {
		return err
	}
	if err := p.Client.Patch(ctx, reply, patch); err != nil {
		return fmt.Errorf("saving the %s: %w", p.reconciler.kind.Name, err)
	}
	p.stored.main = now.main
	p.Object.SetGeneration(reply.GetGeneration())
	p.Object.SetResourceVersion(reply.GetResourceVersion())
	return nil
}

func (p *Pass[T]) mainIsStored() bool {
	now, err := snapshotOf(p.Object)
	return err == nil && bytes.Equal(now.main, p.stored.main)
}

// saveStatus is not locked to a version: we are the only writer, and a conflict would lose cloud IDs.
func (p *Pass[T]) saveStatus(ctx context.Context) error {
	now, err := snapshotOf(p.Object)
	if err != nil || bytes.Equal(now.status, p.stored.status) {
		return err
	}
	reply, patch, err := p.patch(p.stored.status, now.status)
	if err != nil {
		return err
	}
	if err := p.Client.Status().Patch(ctx, reply, patch); err != nil {
		return fmt.Errorf("saving the status of the %s: %w", p.reconciler.kind.Name, err)
	}
	p.stored.status = now.status
	// If someone else has written meanwhile, the old version makes the next locked patch fail, as it should.
	theirs, err := snapshotOf(reply)
	if err == nil && bytes.Equal(theirs.main, p.stored.main) {
		p.Object.SetResourceVersion(reply.GetResourceVersion())
	}
	return err
}

// patch also returns a scratch object to send it through, so that the reply does not overwrite unsaved changes.
func (p *Pass[T]) patch(before, after []byte) (T, client.Patch, error) {
	reply := p.reconciler.kind.New()
	reply.SetNamespace(p.Object.GetNamespace())
	reply.SetName(p.Object.GetName())
	data, err := jsonpatch.CreateMergePatch(before, after)
	return reply, client.RawPatch(types.MergePatchType, data), err
}
