package instance

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/cloud"
	"github.com/seatrial/seatrial/operator/internal/credentials"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
	"github.com/seatrial/seatrial/operator/linode/internal/s3"
)

// uploads returns the stores that may hold a machine's bootstrap data. A store is known by its Secret.
func uploads(m *v1alpha2.LinodeMachine) (stores []client.ObjectKey) {
	for _, entry := range kind.Uploads.Entries(m) {
		namespace, name, _ := strings.Cut(entry, "/")
		stores = append(stores, client.ObjectKey{Namespace: namespace, Name: name})
	}
	return stores
}

// stores returns the cluster's stores, in the order to try them.
func (p *pass) stores() (stores []client.ObjectKey) {
	spec := ptr.Deref(p.cluster.Spec.ObjectStore, v1alpha2.ObjectStore{})
	for _, ref := range []*corev1.SecretReference{spec.CredentialsRef, spec.SecondaryCredentialsRef} {
		if ref != nil && ref.Name != "" {
			stores = append(stores, credentials.Key(p.cluster, ref.Namespace, ref.Name))
		}
	}
	// Once the second has taken the first's place it keeps it. Otherwise each retry of the
	// instance's create would change the ledger twice, and each change starts another pass.
	if len(stores) == 2 && slices.Equal(uploads(p.Object), stores[1:]) {
		slices.Reverse(stores)
	}
	return stores
}

// uploadBootstrapData comes directly before the create, so that none of the URL's time is spent waiting.
func (p *pass) uploadBootstrapData(ctx context.Context) (first phase.Outcome) {
	if p.userData != nil {
		return phase.Next()
	}
	validity := ptr.Deref(p.cluster.Spec.ObjectStore.PresignedURLDuration, metav1.Duration{Duration: 15 * time.Minute}).Duration
	if validity < time.Second || validity > s3.MaxValidity {
		return phase.Stuck(v1alpha2.ReasonCreateError, "spec.objectStore.presignedURLDuration of the LinodeCluster must be from 1s to %.0fh", s3.MaxValidity.Hours())
	}
	if !p.Retrying() {
		// After a crash or a lost write nobody knows how the last upload to such a store ended.
		kind.RefusedUploads.Keep(p.Object, func(string) bool { return false })
	}
	for _, store := range p.stores() {
		wasEmpty := !kind.Uploads.Has(p.Object, store.String()) || kind.RefusedUploads.Has(p.Object, store.String())
		bucket, outcome := p.upload(ctx, store)
		kind.RefusedUploads.Keep(p.Object, func(entry string) bool { return entry != store.String() })
		if outcome.OK() {
			// A store that turned down every upload has nothing, and must not hold up the deletion.
			kind.Uploads.Keep(p.Object, func(entry string) bool { return !kind.RefusedUploads.Has(p.Object, entry) })
			kind.RefusedUploads.Keep(p.Object, func(string) bool { return false })
			p.userData = pointerTo(bucket.Presign(kind.Label(p.Object), validity), p.bootstrapData)
			if !first.OK() {
				p.Event(corev1.EventTypeWarning, first.Reason(), "Used the object store of the Secret %s, because %s", store, first.Message())
			}
			return phase.Next()
		}
		if wasEmpty && (bucket == nil || cloud.Refused(outcome.Err())) {
			kind.RefusedUploads.Add(p.Object, store.String())
		}
		if first.OK() {
			first = outcome
		}
	}
	return first
}

// upload returns no bucket if it sent nothing.
func (p *pass) upload(ctx context.Context, store client.ObjectKey) (*s3.Bucket, phase.Outcome) {
	bucket, outcome := p.openStore(ctx, store)
	if !outcome.OK() {
		return nil, outcome
	}
	if outcome := p.holdStores(ctx, append(uploads(p.Object), store)); !outcome.OK() {
		return nil, outcome
	}
	kind.Uploads.Add(p.Object, store.String())
	if err := p.SaveMain(ctx); err != nil {
		return nil, phase.Fail(v1alpha2.ReasonCreateError, err)
	}
	if err := bucket.Put(ctx, kind.Label(p.Object), p.bootstrapData); err != nil {
		return bucket, phase.Fail(v1alpha2.ReasonCreateError, fmt.Errorf("the object store of the Secret %s: %w", store, err))
	}
	return bucket, phase.Next()
}

func (p *pass) openStore(ctx context.Context, store client.ObjectKey) (*s3.Bucket, phase.Outcome) {
	secret, outcome := credentials.Read(ctx, p.Live, p.Object, store)
	if !outcome.OK() {
		return nil, outcome
	}
	return p.OpenBucket(secret, "", "")
}

// holdStores protects the Secrets of those stores, and of no others.
func (p *pass) holdStores(ctx context.Context, stores []client.ObjectKey) phase.Outcome {
	var secrets []*corev1.Secret
	for i, store := range stores {
		if slices.Contains(stores[:i], store) {
			continue
		}
		secret, err := owner.Find[corev1.Secret](ctx, p.Live, store.Namespace, store.Name)
		if err != nil {
			return phase.Fail(phase.FinalizerError, err)
		}
		// Anyone who can edit the machine can edit its ledger, which must not reach another tenant's Secret.
		if secret != nil && (store.Namespace == p.Object.Namespace || credentials.Admits(secret, p.Object.Namespace)) {
			secrets = append(secrets, secret)
		}
	}
	return p.HoldStoreSecrets(ctx, secrets...)
}

// deleteSpentUploads takes the bootstrap data out of the stores once the Node has joined, since it can hold the
// cluster's keys. The machine is no less ready if that fails, so only a condition says so, and the periodic check tries again.
func (p *pass) deleteSpentUploads(ctx context.Context) phase.Outcome {
	spent := uploads(p.Object)
	if len(spent) > 0 && !p.Machine.Status.NodeRef.IsDefined() {
		return phase.Next()
	}
	if outcome := p.deleteUploads(ctx); !outcome.OK() {
		p.Report(v1alpha2.ConditionBootstrapDataDeleted, outcome)
		return phase.Next()
	}
	// The condition is stored only when the pass ends, and a move drops it, so it must follow from the metadata.
	for _, store := range spent {
		kind.DeletedUploads.Add(p.Object, store.String())
	}
	if len(kind.DeletedUploads.Entries(p.Object)) > 0 || meta.FindStatusCondition(p.Object.Status.Conditions, v1alpha2.ConditionBootstrapDataDeleted) != nil {
		p.Report(v1alpha2.ConditionBootstrapDataDeleted, phase.Done(v1alpha2.ReasonBootstrapDataDeleted))
	}
	// The ledger goes first. Were it left with an entry whose Secret is no longer held, nothing could ever clear it.
	kind.Uploads.Keep(p.Object, func(string) bool { return false })
	err := p.SaveMain(ctx)
	if err == nil {
		err = p.ReleaseStoreSecrets(ctx, spent...)
	}
	return phase.Check(phase.FinalizerError, err)
}

// deleteUploads tries every store, so that one which is down keeps no copy alive in another. It returns the first failure.
func (p *pass) deleteUploads(ctx context.Context) (first phase.Outcome) {
	for _, store := range uploads(p.Object) {
		bucket, outcome := p.openStore(ctx, store)
		err := outcome.Err()
		if err == nil {
			err = bucket.Delete(ctx, kind.Label(p.Object))
		}
		if err != nil && first.OK() {
			first = phase.Fail(v1alpha2.ReasonDeleteError, fmt.Errorf(
				"the bootstrap data may still be in the object store of %s; to leave it there, take that out of the annotation %s: %w", store, kind.Uploads, err))
		}
	}
	return first
}
