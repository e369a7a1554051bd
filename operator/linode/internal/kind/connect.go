package kind

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator/internal/credentials"
	"github.com/seatrial/seatrial/operator/internal/phase"
	"github.com/seatrial/seatrial/operator/linode/internal/linodeapi"
)

// Connect returns a client with the tokens in the Secret that user refers to, and that Secret.
// If ref is nil, they are the manager's own tokens.
func (env Environment) Connect(ctx context.Context, user client.Object, ref *corev1.SecretReference) (*linodeapi.Client, *corev1.Secret, phase.Outcome) {
	if ref == nil {
		if env.Tokens.API == "" {
			return nil, nil, phase.Stuck(phase.CredentialsInvalid, "the manager has no token of its own: set spec.credentialsRef")
		}
		api, outcome := env.connect(env.Tokens)
		return api, nil, outcome
	}
	key := secretKey(user, ref)
	secret, outcome := credentials.Read(ctx, env.Manager.GetAPIReader(), user, key)
	if !outcome.OK() {
		return nil, nil, outcome
	}
	tokens := linodeapi.Tokens{API: token(secret, "apiToken"), DNS: token(secret, "dnsToken")}
	if tokens.API == "" {
		return nil, nil, phase.Stuck(phase.CredentialsInvalid, "the Secret %s has nothing under the key apiToken", key)
	}
	api, outcome := env.connect(tokens)
	return api, secret, outcome
}

func (env Environment) connect(tokens linodeapi.Tokens) (*linodeapi.Client, phase.Outcome) {
	api, err := env.Endpoint.Connect(tokens)
	if err != nil {
		return nil, phase.Fail(phase.CredentialsInvalid, err)
	}
	return api, phase.Done(phase.Available)
}

// token drops what editors and echo leave around a value.
func token(secret *corev1.Secret, key string) string {
	return strings.Trim(string(secret.Data[key]), "\ufeff \t\r\n")
}
