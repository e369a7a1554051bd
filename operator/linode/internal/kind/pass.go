package kind

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/credentials"
	"github.com/seatrial/seatrial/operator/internal/pending"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/operator/linode/internal/linodeapi"
)

// Pass is one reconcile of one Linode object.
type Pass[T Object] struct {
	*phase.Pass[T]
	// API is nil until Connect has succeeded.
	API *linodeapi.Client

	env         Environment
	guard       *credentials.Guard
	credentials func(T) *corev1.SecretReference
	secret      *corev1.Secret
}

// Connect is the phase that reads the credentials. Whether Linode takes them shows at the first call.
func (p *Pass[T]) Connect(ctx context.Context) phase.Outcome {
	tokens := p.env.Tokens
	if ref := p.credentials(p.Object); ref != nil {
		key := secretKey(p.Object, ref)
		var outcome phase.Outcome
		if p.secret, outcome = credentials.Read(ctx, p.Live, p.Object, key); !outcome.OK() {
			return outcome
		}
		tokens = linodeapi.Tokens{API: token(p.secret, "apiToken"), DNS: token(p.secret, "dnsToken")}
		if tokens.API == "" {
			return phase.Stuck(phase.CredentialsInvalid, "the Secret %s has nothing under the key apiToken", key)
		}
	} else if tokens.API == "" {
		return phase.Stuck(phase.CredentialsInvalid, "the manager has no token of its own: set spec.credentialsRef")
	}
	var err error
	if p.API, err = p.env.Endpoint.Connect(tokens); err != nil {
		return phase.Fail(phase.CredentialsInvalid, err)
	}
	return phase.Done(phase.Available)
}

// token drops what editors and echo leave around a value.
func token(secret *corev1.Secret, key string) string {
	return strings.Trim(string(secret.Data[key]), "\ufeff \t\r\n")
}

// HoldSecret is the phase that protects the Secret that Connect read, and no other.
func (p *Pass[T]) HoldSecret(ctx context.Context) phase.Outcome {
	return p.guard.Hold(ctx, p.Object, p.secret)
}

// HoldNoSecret takes HoldSecret's place where another object protects the Secret.
func (p *Pass[T]) HoldNoSecret(ctx context.Context) phase.Outcome {
	return p.guard.Hold(ctx, p.Object, nil)
}

func (p *Pass[T]) release(ctx context.Context) error {
	return p.guard.Release(ctx, p.Object, secretKey(p.Object, p.credentials(p.Object)))
}

func secretKey(user client.Object, ref *corev1.SecretReference) client.ObjectKey {
	if ref == nil {
		return client.ObjectKey{}
	}
	return credentials.Key(user, ref.Namespace, ref.Name)
}

// Pending returns the record of the creates that no read has confirmed.
func (p *Pass[T]) Pending() pending.Creates[v1alpha2.PendingCreate] {
	return pending.Creates[v1alpha2.PendingCreate]{Entries: &p.Object.CommonStatus().PendingCreates, Pass: p, Exists: linodeapi.LabelTaken}
}

// Poll returns an interval from base to 1.4 times base, for a wait on the cloud.
func (p *Pass[T]) Poll(base time.Duration) time.Duration {
	return (base + time.Duration(0.4*p.Jitter()*float64(base))).Round(time.Millisecond)
}

// Refuse stops an object that uses fields we accept and do not implement. set says which of them it uses.
func Refuse(set map[string]bool) phase.Outcome {
	fields := slices.DeleteFunc(slices.Sorted(maps.Keys(set)), func(field string) bool { return !set[field] })
	if len(fields) == 0 {
		return phase.Next()
	}
	return phase.Stuck(v1alpha2.ReasonUnsupportedField, "this operator does not implement %s", strings.Join(fields, ", "))
}
