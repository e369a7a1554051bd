package clustersteps

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/script/write"
)

func credentialSteps() []script.Definition {
	return []script.Definition{{
		Wording: `I give cluster <name> (new|malformed) credential[s]`,
		Help:    "Writes the cluster's Secret, creating it if need be.",
		Example: `I give cluster "demo" new credentials`,
		Act: func(a *script.Args) script.Action {
			needIssuer(a)
			cluster, malformed := objectref.Named(a, "Cluster"), a.Chose("malformed")
			return func(s *script.Scene) error {
				provider, secret, err := credentialsOf(s, cluster)
				if err != nil {
					return err
				}
				if malformed {
					return putCredentials(s, secret, provider.malformedCredentials())
				}
				return putCredentials(s, secret, provider.newCredentials())
			}
		},
	}, {
		Wording: `the cloud revokes the credential[s] of cluster <name>`,
		Help:    "The cloud refuses what the cluster's Secret holds now, for good. Tokens already issued stop working too.",
		Example: `the cloud revokes the credentials of cluster "demo"`,
		Act: func(a *script.Args) script.Action {
			needIssuer(a)
			cluster := objectref.Named(a, "Cluster")
			return func(s *script.Scene) error {
				provider, key, err := credentialsOf(s, cluster)
				secret := &corev1.Secret{}
				if err == nil {
					err = s.API.Client.Get(s.Context, key, secret)
				}
				if err == nil {
					err = provider.fake.Issuer.Revoke(secret.Data)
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

func credentialsOf(s *script.Scene, cluster object.Key) (provider, client.ObjectKey, error) {
	infrastructure, found, err := infrastructureOf(s, cluster)
	if err != nil {
		return found, client.ObjectKey{}, err
	}
	return found, client.ObjectKey{Namespace: cluster.Namespace, Name: found.secretOf(cluster, infrastructure)}, nil
}

// supplyCredentials makes a new cluster's Secret, as the words after its name ask.
func supplyCredentials(s *script.Scene, provider provider, namespace, name, words string) error {
	secret := client.ObjectKey{Namespace: namespace, Name: name}
	switch {
	case strings.Contains(words, "no credential"):
		return nil
	case strings.Contains(words, "malformed"):
		return putCredentials(s, secret, provider.malformedCredentials())
	}
	credentials := provider.newCredentials()
	if strings.Contains(words, "revoked") {
		if err := provider.fake.Issuer.Revoke(credentials); err != nil {
			return err
		}
	}
	return putCredentials(s, secret, credentials)
}

func putCredentials(s *script.Scene, key client.ObjectKey, data cloud.Credentials) error {
	return write.Put(s, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}, Data: data})
}
