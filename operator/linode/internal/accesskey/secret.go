package accesskey

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/linode/linodego/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/seatrial/seatrial/operator/internal/credentials"
	"github.com/seatrial/seatrial/operator/internal/owner"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/kind"
)

// The annotations of a generated Secret.
const (
	// ownerAnnotation has the object's namespace and name. Unlike an owner reference, it survives a restore and crosses namespaces.
	ownerAnnotation = "linode.infrastructure.cluster.x-k8s.io/access-key-owner"
	idAnnotation    = "linode.infrastructure.cluster.x-k8s.io/access-key-id"
	// checksumAnnotation covers the spec that the key was made for, and the data as it was written.
	checksumAnnotation = "linode.infrastructure.cluster.x-k8s.io/access-key-checksum"
)

func (p *pass) name() string { return client.ObjectKeyFromObject(p.Object).String() }

// storedID returns the ID of the key in the Secret, or 0.
func (p *pass) storedID() int {
	if p.secret == nil {
		return 0
	}
	id, _ := strconv.Atoi(p.secret.Annotations[idAnnotation])
	return id
}

// upToDate reports whether the Secret holds, unchanged, a key that was made for the present spec.
func (p *pass) upToDate() bool {
	return p.secret != nil && p.secret.Annotations[checksumAnnotation] == checksum(&p.Object.Spec, p.secret.Data)
}

// checksum must stay as it is from release to release, or an upgrade would replace every key.
func checksum(spec *v1alpha2.LinodeObjectStorageKeySpec, data map[string][]byte) string {
	text := fmt.Appendln(nil, spec.KeyGeneration)
	for _, access := range spec.BucketAccess {
		text = fmt.Appendln(text, access.Region, access.BucketName, access.Permissions)
	}
	for _, entry := range slices.Sorted(maps.Keys(format(spec))) {
		text = fmt.Appendf(text, "%s %x\n", entry, data[entry])
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

func (p *pass) readSecret(ctx context.Context) phase.Outcome {
	at := kind.KeySecret(p.Object)
	secret, err := owner.Find[corev1.Secret](ctx, p.Live, at.Namespace, at.Name)
	p.secret, p.nameTaken = nil, false
	if secret == nil {
		return phase.Check(v1alpha2.ReasonCheckKeySecret, err)
	}
	// The public provider's Secrets have only an owner reference.
	controller := ptr.Deref(metav1.GetControllerOf(secret), metav1.OwnerReference{})
	inherited := at.Namespace == p.Object.Namespace && controller.Kind == kindName && controller.Name == p.Object.Name
	p.nameTaken = !inherited && secret.Annotations[ownerAnnotation] != p.name()
	if !p.nameTaken {
		p.secret = secret
	}
	return phase.Next()
}

// checkNamespace keeps one tenant from planting Secrets in the namespace of another.
func (p *pass) checkNamespace(ctx context.Context) phase.Outcome {
	target := kind.KeySecret(p.Object).Namespace
	if target == p.Object.Namespace {
		return phase.Next()
	}
	namespace, err := owner.Find[corev1.Namespace](ctx, p.Live, "", target)
	if err == nil && (namespace == nil || !credentials.Admits(namespace, p.Object.Namespace)) {
		return phase.Stuck(v1alpha2.ReasonApplyKeySecret, "the Secret is to be in another namespace: the Namespace %s must exist and list %q in its annotation %s",
			target, p.Object.Namespace, credentials.AllowedNamespaces)
	}
	return phase.Check(v1alpha2.ReasonCheckKeySecret, err)
}

// claimSecret gives a restored Secret its owner back, and takes over one from the public provider with the key that it holds.
func (p *pass) claimSecret(ctx context.Context) phase.Outcome {
	switch {
	case p.nameTaken:
		return phase.Stuck(v1alpha2.ReasonApplyKeySecret, "the Secret %s exists, and was not made for this key: delete it, or make a key with another spec.generatedSecret.name",
			kind.KeySecret(p.Object))
	case p.secret == nil:
		return phase.Next()
	}
	return p.editSecret(ctx, func(secret *corev1.Secret) error {
		if status := p.Object.Status; p.storedID() == 0 && status.AccessKeyRef != nil {
			spec := p.Object.Spec
			spec.KeyGeneration = ptr.Deref(status.LastKeyGeneration, 0)
			stamp(secret, *status.AccessKeyRef, &spec)
		}
		return p.own(secret)
	})
}

// markOutdated is for a Secret whose key someone has revoked. It must not look up to date while its next key is in the making.
func (p *pass) markOutdated(ctx context.Context) phase.Outcome {
	if !p.upToDate() {
		return phase.Next()
	}
	return p.editSecret(ctx, func(secret *corev1.Secret) error {
		delete(secret.Annotations, checksumAnnotation)
		return nil
	})
}

func (p *pass) editSecret(ctx context.Context, edit func(*corev1.Secret) error) phase.Outcome {
	edited := p.secret.DeepCopy()
	err := edit(edited)
	if err == nil && !equality.Semantic.DeepEqual(edited, p.secret) {
		err = p.Client.Patch(ctx, edited, client.MergeFromWithOptions(p.secret, client.MergeFromWithOptimisticLock{}))
	}
	p.secret = edited
	return phase.Check(v1alpha2.ReasonApplyKeySecret, err)
}

// store writes a key to the Secret. Entries that the format does not name stay as they are.
// The patch is not locked to a version, because a conflict would cost the key.
func (p *pass) store(ctx context.Context, c client.Writer, key *linodego.ObjectStorageKey) phase.Outcome {
	data, err := render(format(&p.Object.Spec), key, p.bucket)
	if err != nil {
		return phase.Stuck(v1alpha2.ReasonGenerateKeySecret, "spec.generatedSecret.format: %w", err)
	}
	at := kind.KeySecret(p.Object)
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: at.Namespace, Name: at.Name}, Type: p.Object.Spec.GeneratedSecret.Type}
	var before *corev1.Secret
	if p.secret != nil {
		secret, before = p.secret.DeepCopy(), p.secret.DeepCopy()
		before.Data = nil // The patch then has our entries, and takes none away.
	}
	secret.Data = data
	stamp(secret, key.ID, &p.Object.Spec)
	switch err = p.own(secret); {
	case err != nil:
	case before == nil:
		err = c.Create(ctx, secret)
	default:
		err = c.Patch(ctx, secret, client.MergeFrom(before))
	}
	if err != nil {
		return phase.Fail(v1alpha2.ReasonApplyKeySecret, fmt.Errorf("writing the Secret %s: %w", at, err))
	}
	return phase.Next()
}

func stamp(secret *corev1.Secret, id int, spec *v1alpha2.LinodeObjectStorageKeySpec) {
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, idAnnotation, strconv.Itoa(id))
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, checksumAnnotation, checksum(spec, secret.Data))
}

// own also sets the owner reference, by which a move takes the Secret along.
func (p *pass) own(secret *corev1.Secret) error {
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, ownerAnnotation, p.name())
	if secret.Namespace != p.Object.Namespace {
		return nil
	}
	return controllerutil.SetControllerReference(p.Object, secret, p.Client.Scheme(), controllerutil.WithBlockOwnerDeletion(false))
}

func (p *pass) deleteSecret(ctx context.Context) phase.Outcome {
	if p.secret == nil {
		return phase.Next()
	}
	return phase.Check(v1alpha2.ReasonDeleteKeySecret, client.IgnoreNotFound(p.Client.Delete(ctx, p.secret)))
}
