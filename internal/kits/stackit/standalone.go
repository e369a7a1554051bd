package stackit

import "net/http"

// Mount serves the fake for "seatrial cloud". Its routes share no prefix, so it takes what no other vendor has.
func (p *provider) Mount(mux *http.ServeMux) {
	mux.Handle("/", p.api.Handler())
	mux.HandleFunc("/token", func(w http.ResponseWriter, r *http.Request) {
		p.api.ForgetExpiredTokens()
		p.api.Handler().ServeHTTP(w, r)
	})
}

// ClientVariables returns what a client needs to make a server or a load balancer.
func (p *provider) ClientVariables(url string) map[string]string {
	return map[string]string{
		"STACKIT_SERVICE_ACCOUNT_KEY": string(p.sharedKey()),
		"STACKIT_TOKEN_BASEURL":       url + "/token",
		// Unless it is empty, each of these can make the SDK sign in another way.
		"STACKIT_SERVICE_ACCOUNT_KEY_PATH": "", "STACKIT_PRIVATE_KEY": "", "STACKIT_PRIVATE_KEY_PATH": "", "STACKIT_SERVICE_ACCOUNT_EMAIL": "",
		// The SDK has no variable for an endpoint. The manager reads these two.
		"STACKIT_IAAS_ENDPOINT": url, "STACKIT_LOADBALANCER_ENDPOINT": url,
		"STACKIT_PROJECT_ID": p.api.ProjectID(), "STACKIT_NETWORK_ID": p.networkID(), "STACKIT_IMAGE_ID": p.api.ImageID(),
	}
}
