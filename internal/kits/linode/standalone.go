package linode

import "net/http"

// Mount serves the fake for "seatrial cloud".
func (p *provider) Mount(mux *http.ServeMux) {
	mux.Handle("/v4/", p.api.Handler())
	mux.Handle("/v4beta/", p.api.Handler())
}

// ClientVariables returns what linodego reads, and empties the token that the manager prefers for domains.
func (p *provider) ClientVariables(url string) map[string]string {
	return map[string]string{"LINODE_URL": url, "LINODE_TOKEN": p.managerToken(), "LINODE_DNS_TOKEN": ""}
}
