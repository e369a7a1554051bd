package stackit

const (
	// KeyEntry is the key of the service account key in a cluster's Secret.
	KeyEntry = "serviceaccount.json"
	// SharedPrefix is the range of the network that the variable NETWORK_ID names.
	SharedPrefix = "10.42.0.0/24"
)

// NewCredentials returns the data of a Secret that has a new service account key under KeyEntry.
func (a *API) NewCredentials() map[string][]byte {
	return map[string][]byte{KeyEntry: a.NewKey()}
}

// Revoke makes credentials from NewCredentials stop working.
func (a *API) Revoke(credentials map[string][]byte) error {
	return a.RevokeKey(credentials[KeyEntry])
}

// Variables returns what a scenario can write as ${NAME}: SERVICE_ACCOUNT_KEY, PROJECT_ID, IMAGE_ID,
// and NETWORK_ID, whose network is made when it is first asked for.
func (a *API) Variables() map[string]func() string {
	return map[string]func() string{
		"SERVICE_ACCOUNT_KEY": func() string { return string(a.NewKey()) },
		"PROJECT_ID":          a.ProjectID,
		"IMAGE_ID":            a.ImageID,
		"NETWORK_ID":          a.sharedNetwork,
	}
}
