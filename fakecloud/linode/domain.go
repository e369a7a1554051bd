package linode

import (
	"cmp"
	"reflect"
	"regexp"

	"github.com/seatrial/seatrial/fakecloud"
)

var domainPattern = regexp.MustCompile(`^([a-zA-Z0-9_-]{1,63}\.)+[a-zA-Z][a-zA-Z0-9-]{1,62}$`)

type domainRequest struct {
	Domain      string       `json:"domain"`
	Type        string       `json:"type"`
	Status      string       `json:"status"`
	SOAEmail    string       `json:"soa_email"`
	Description string       `json:"description,omitzero"`
	Group       string       `json:"group,omitzero"`
	TTL         int          `json:"ttl_sec"`
	Tags        many[string] `json:"tags"`
}

type domain struct {
	ID int `json:"id"`
	domainRequest
}

// AddDomain makes a DNS zone, unless the account has it, and returns its ID.
func (a *API) AddDomain(name string) (id int) {
	a.vendor.Do(func() {
		d := a.domainNamed(name)
		if d == nil {
			d, _ = store(a, a.domains, 0, nil, domain{domainRequest: newDomain(name)}) // fails only for a chosen ID
		}
		id = idOf(d.Entry)
	})
	return id
}

func newDomain(name string) domainRequest {
	return domainRequest{Domain: name, Type: "master", Status: "active", SOAEmail: "hostmaster@" + name}
}

func (a *API) serveDomains(account fakecloud.Router) {
	const kind = fakecloud.DNSZone
	a.domains = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[domain]{
		Summary: func(d *fakecloud.Item[domain]) fakecloud.Summary { return fakecloud.Summary{Name: d.Data.Domain} },
		Derive:  func(d *fakecloud.Item[domain]) { d.Data.ID = idOf(d.Entry) },
		Input:   reflect.TypeFor[domainRequest](),
		Make: func(d fakecloud.Draft) (*fakecloud.Item[domain], error) {
			return draft(d, newDomain(d.Name), a.addDomain)
		},
	})
	one := a.domainInPath()
	account.Handle("GET /domains", fakecloud.List, kind, list(a.domains, "domain", "tags", "group"))
	account.Handle("POST /domains", fakecloud.Create, kind, create(noDefaults, a.addDomain))
	account.Handle("GET /domains/{domain}", fakecloud.Get, kind, one.Then(show))
	account.Handle("DELETE /domains/{domain}", fakecloud.Delete, kind, one.Then(remove))
}

func (a *API) domainInPath() fakecloud.Finder[domain] { return byID(a.domains, "domain") }

func (a *API) domainNamed(name string) *fakecloud.Item[domain] {
	if found := a.domains.Where(func(d *fakecloud.Item[domain]) bool { return d.Data.Domain == name }); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (a *API) addDomain(id int, req domainRequest) (*fakecloud.Item[domain], error) {
	req.Status, req.TTL = cmp.Or(req.Status, "active"), roundTTL(req.TTL)
	switch {
	case !domainPattern.MatchString(req.Domain):
		return nil, invalid("domain", "Domain is not valid")
	case a.domainNamed(req.Domain) != nil:
		return nil, invalid("domain", "Domain already exists")
	case req.Type == "master" && req.SOAEmail == "":
		return nil, invalid("soa_email", "soa_email is required for a master domain")
	}
	if err := cmp.Or(oneOf("type", req.Type, "master", "slave"), oneOf("status", req.Status, "active", "disabled"), checkTags(req.Tags)); err != nil {
		return nil, err
	}
	return store(a, a.domains, id, nil, domain{domainRequest: req})
}
