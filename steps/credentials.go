package steps

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
)

func credentialSteps() []step {
	return []step{{
		wording: `I give cluster <name> (new|malformed) credential[s]`,
		help:    "Writes the cluster's Secret, creating it if need be.",
		example: `I give cluster "demo" new credentials`,
		act: func(a *args) action {
			a.refuse(a.lacks().Credentials)
			cluster, malformed := a.named("Cluster"), a.Chose("malformed")
			return func(s *scene) error {
				provider, secret, err := s.credentialsOf(cluster)
				if err != nil {
					return err
				}
				if malformed {
					return s.putCredentials(secret, provider.MalformedCredentials())
				}
				return s.putCredentials(secret, provider.NewCredentials())
			}
		},
	}, {
		wording: `the cloud revokes the credential[s] of cluster <name>`,
		help:    "The cloud refuses what the cluster's Secret holds now, for good. Tokens already issued stop working too.",
		example: `the cloud revokes the credentials of cluster "demo"`,
		act: func(a *args) action {
			a.refuse(a.lacks().Credentials)
			cluster := a.named("Cluster")
			return func(s *scene) error {
				provider, key, err := s.credentialsOf(cluster)
				secret := &corev1.Secret{}
				if err == nil {
					err = s.Client().Get(s.ctx, key, secret)
				}
				if err == nil {
					err = provider.Revoke(secret.Data)
				}
				if err != nil {
					return fmt.Errorf("there are no credentials to revoke: %w", err)
				}
				return nil
			}
		},
	}}
}

func defaultSecret(cluster object.Key) string { return cluster.Name + "-credentials" }

func (s *scene) credentialsOf(cluster object.Key) (Provider, client.ObjectKey, error) {
	infrastructure, provider, err := s.infrastructureOf(cluster)
	if err != nil {
		return nil, client.ObjectKey{}, err
	}
	name := cmp.Or(provider.CredentialsSecret(infrastructure), defaultSecret(cluster))
	return provider, client.ObjectKey{Namespace: cluster.Namespace, Name: name}, nil
}

// supplyCredentials makes a new cluster's Secret, as the words after its name ask.
func (s *scene) supplyCredentials(provider Provider, namespace, name, words string) error {
	secret := client.ObjectKey{Namespace: namespace, Name: name}
	switch {
	case strings.Contains(words, "no credential"):
		return nil
	case strings.Contains(words, "malformed"):
		return s.putCredentials(secret, provider.MalformedCredentials())
	}
	credentials := provider.NewCredentials()
	if strings.Contains(words, "revoked") {
		if err := provider.Revoke(credentials); err != nil {
			return err
		}
	}
	return s.putCredentials(secret, credentials)
}

func (s *scene) putCredentials(key client.ObjectKey, data SecretData) error {
	return s.put(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}, Data: data})
}
