package linode

// TokenEntry is the key of the token in a cluster's Secret.
const TokenEntry = "apiToken"

// NewCredentials returns the data of a Secret that has a new token under TokenEntry.
func (a *API) NewCredentials() map[string][]byte {
	return map[string][]byte{TokenEntry: []byte(a.NewToken())}
}

// Revoke makes credentials from NewCredentials stop working.
func (a *API) Revoke(credentials map[string][]byte) error {
	return a.RevokeToken(string(credentials[TokenEntry]))
}

// Variables returns what a scenario can write as ${NAME}: CLOUD_TOKEN is a token.
func (a *API) Variables() map[string]func() string {
	return map[string]func() string{"CLOUD_TOKEN": a.NewToken}
}
