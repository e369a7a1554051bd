package stackit

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
	"sync"
)

const audience = "https://service-account.api.stackit.cloud"

// unreachableURL stands in when the fake cannot listen: a key with no token
// endpoint would send its holder to the real cloud.
const unreachableURL = "http://127.0.0.1:0"

type serviceAccountKey struct {
	ID           string      `json:"id"`
	CreatedAt    string      `json:"createdAt"`
	Active       bool        `json:"active"`
	KeyAlgorithm string      `json:"keyAlgorithm"`
	KeyOrigin    string      `json:"keyOrigin"`
	KeyType      string      `json:"keyType"`
	PublicKey    string      `json:"publicKey"`
	Credentials  credentials `json:"credentials"`
}

type credentials struct {
	KeyID         string `json:"kid"`
	Issuer        string `json:"iss"`
	Subject       string `json:"sub"`
	Audience      string `json:"aud"`
	PrivateKey    string `json:"privateKey"`
	TokenEndpoint string `json:"tokenEndpoint"`
}

type registeredKey struct {
	credentials
	revoked bool
}

type keyMaterial struct {
	public                *rsa.PublicKey
	privatePEM, publicPEM string
}

// sharedMaterial is in every key of the process, since making it takes longer
// than a scenario. Keys differ by their kid.
var sharedMaterial = sync.OnceValue(func() keyMaterial {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(fmt.Errorf("generating an RSA key: %w", err)) // only for a bad size
	}
	public, _ := x509.MarshalPKIXPublicKey(&key.PublicKey) // fails only for an unknown type of key
	return keyMaterial{
		public:     &key.PublicKey,
		privatePEM: string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
		publicPEM:  string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public})),
	}
})

// NewKey registers a service-account key and returns it as one line of JSON. Its
// token endpoint is the fake's, so this starts the listener.
func (a *API) NewKey() (keyJSON []byte) {
	url, err := a.URL()
	if err != nil {
		url = unreachableURL
	}
	material := sharedMaterial()
	key := serviceAccountKey{
		Active: true, KeyAlgorithm: "RSA_2048", KeyOrigin: "GENERATED", KeyType: "USER_MANAGED", PublicKey: material.publicPEM,
	}
	a.vendor.Do(func() {
		key.ID, key.CreatedAt = a.vendor.UUID("key"), a.now()
		key.Credentials = credentials{
			KeyID: key.ID, Issuer: "seatrial-" + key.ID[:8] + "@sa.stackit.cloud", Subject: a.vendor.UUID("key"),
			Audience: audience, PrivateKey: material.privatePEM, TokenEndpoint: url + tokenPath,
		}
		a.keys[key.ID] = &registeredKey{credentials: key.Credentials}
		// One line of the private part still matches once the PEM has been quoted or re-wrapped in JSON.
		lines := strings.Split(material.privatePEM, "\n")
		a.vendor.AddSecret(material.privatePEM)
		a.vendor.AddSecret(lines[len(lines)/2])
	})
	keyJSON, _ = json.Marshal(key) // strings and a bool always marshal
	return keyJSON
}

// RevokeKey disables a key from NewKey, and the tokens that were issued for it.
func (a *API) RevokeKey(keyJSON []byte) error {
	var key serviceAccountKey
	if json.Unmarshal(keyJSON, &key) != nil { // the decoder's error could quote the key
		return errors.New("cannot revoke credentials that are not a STACKIT service-account key")
	}
	var registered *registeredKey
	a.vendor.Do(func() {
		registered = a.keys[key.Credentials.KeyID]
		if registered != nil {
			registered.revoked = true
		}
	})
	if registered == nil {
		return fmt.Errorf("cannot revoke the key with kid %q: this cloud did not issue it", key.Credentials.KeyID)
	}
	return nil
}
