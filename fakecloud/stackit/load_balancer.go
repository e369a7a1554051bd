package stackit

import (
	"cmp"
	"encoding/hex"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	lbPending     = "STATUS_PENDING"
	lbReady       = "STATUS_READY"
	lbError       = "STATUS_ERROR"
	lbTerminating = "STATUS_TERMINATING"

	defaultPageSize = 100
	maxPageSize     = 1000
)

type loadBalancer struct {
	lbSpec
	Region         string `json:"region"`
	Status         string `json:"status"`
	PrivateAddress string `json:"privateAddress,omitempty"`
	// Errors is left out when empty, since the SDK's waiter fails on any list.
	Errors      []lbProblem `json:"errors,omitempty"`
	TargetGroup groupRef    `json:"targetSecurityGroup,omitzero"`
	OwnGroup    groupRef    `json:"loadBalancerSecurityGroup,omitzero"`
}

type lbProblem struct {
	Type        string `json:"type"`
	Description string `json:"description"`
}

type groupRef struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// SetLoadBalancersEnabled says whether the project has used load balancers
// before, as it has by default. If not, listing them answers 403 "Service not
// enabled" until one is created.
func (a *API) SetLoadBalancersEnabled(enabled bool) {
	a.vendor.Do(func() { a.balancersDisabled = !enabled })
}

func (a *API) serveLoadBalancers(lb fakecloud.Router) {
	const kind = fakecloud.LoadBalancer
	a.balancers = fakecloud.NewTable(a.vendor, kind, fakecloud.Behaviour[loadBalancer]{
		Summary: func(b *fakecloud.Item[loadBalancer]) fakecloud.Summary {
			return fakecloud.Summary{Name: b.Data.Name, Address: b.Data.ExternalAddress}
		},
		Derive: func(b *fakecloud.Item[loadBalancer]) {
			b.Data.Name, b.Data.Region = strings.TrimPrefix(b.ID(), b.Scope+"/"), b.Scope
		},
		Input:    reflect.TypeFor[loadBalancer](),
		Make:     a.makeLoadBalancer,
		Changed:  a.loadBalancerChanged,
		Removing: func(b *fakecloud.Item[loadBalancer]) { a.releasePublicIPs(b.Entry) },
		Delays:   map[fakecloud.Verb]time.Duration{fakecloud.Create: 20 * time.Second, fakecloud.Delete: 15 * time.Second},
	})
	lb.Handle("GET /load-balancers", fakecloud.List, kind, a.listLoadBalancers)
	lb.Handle("POST /load-balancers", fakecloud.Create, kind, a.createLoadBalancer)
	lb.Handle("GET /load-balancers/{name}", fakecloud.Get, kind, a.byName().Then(a.getLoadBalancer))
	lb.Handle("PUT /load-balancers/{name}", fakecloud.Update, kind, a.byName().Then(a.updateLoadBalancer))
	lb.Handle("DELETE /load-balancers/{name}", fakecloud.Delete, kind, a.deleteLoadBalancer)
}

// loadBalancerID is the name, which is all a caller knows, qualified outside the default region.
func loadBalancerID(region, name string) string {
	if region == DefaultRegion {
		return name
	}
	return region + "/" + name
}

// namedLoadBalancer returns nil if the well-formed {name} is not in use.
func (a *API) namedLoadBalancer(r *fakecloud.Request) (*fakecloud.Item[loadBalancer], error) {
	name := r.PathValue("name")
	if !lbNamePattern.MatchString(name) {
		return nil, invalid("name %q must match %s", name, lbNamePattern)
	}
	return a.balancers.Get(loadBalancerID(region(r), name)), nil
}

func (a *API) byName() fakecloud.Finder[loadBalancer] {
	return func(r *fakecloud.Request) (*fakecloud.Item[loadBalancer], error) {
		b, err := a.namedLoadBalancer(r)
		if b == nil {
			return nil, cmp.Or(err, notFound(fakecloud.LoadBalancer, r.PathValue("name")))
		}
		return b, nil
	}
}

func (a *API) updateLoadBalancer(r *fakecloud.Request, b *fakecloud.Item[loadBalancer]) (fakecloud.Reply, error) {
	var spec lbSpec
	if err := cmp.Or(r.Decode(&spec), spec.normalise()); err != nil {
		return fakecloud.Reply{}, err
	}
	now := b.Data.lbSpec
	if now.Options.EphemeralAddress {
		spec.ExternalAddress = cmp.Or(spec.ExternalAddress, now.ExternalAddress)
	}
	switch {
	case spec.Version == "":
		return fakecloud.Reply{}, invalid("version is required")
	case spec.Version != now.Version:
		return fakecloud.Reply{}, &fakecloud.Error{Status: http.StatusConflict, Field: "version", Message: "version is out of date"}
	case spec.Name != now.Name, !slices.Equal(spec.Networks, now.Networks), spec.ExternalAddress != now.ExternalAddress,
		spec.Options.PrivateNetworkOnly != now.Options.PrivateNetworkOnly, spec.NoTargetGroupAssigns != now.NoTargetGroupAssigns:
		return fakecloud.Reply{}, invalid("name, networks, externalAddress, options.privateNetworkOnly and " +
			"disableTargetSecurityGroupAssignment cannot be changed")
	}
	if err := a.needRoomFor(spec, now); err != nil {
		return fakecloud.Reply{}, err
	}
	a.setSpec(b, spec)
	return fakecloud.Show(r, b)
}

// setSpec replaces the spec and, if it differs, the version and the children.
func (a *API) setSpec(b *fakecloud.Item[loadBalancer], spec lbSpec) {
	if !reflect.DeepEqual(spec, b.Data.lbSpec) {
		b.Data.lbSpec = spec
		a.specChanged(b)
	}
}

func (a *API) specChanged(b *fakecloud.Item[loadBalancer]) {
	a.renewVersion(b)
	a.mirrorListeners(b)
	a.mirrorTargets(b)
}

func (a *API) renewVersion(b *fakecloud.Item[loadBalancer]) {
	b.Data.Version = hex.EncodeToString(a.vendor.Random("version", 6))
}

func (a *API) deleteLoadBalancer(r *fakecloud.Request) (fakecloud.Reply, error) {
	b, err := a.namedLoadBalancer(r)
	if b != nil && !b.IsDeleting() {
		b.Data.Status = lbTerminating
		b.BeginDelete()
	}
	return fakecloud.JSON(http.StatusOK, struct{}{}), err
}

func (a *API) loadBalancerChanged(b *fakecloud.Item[loadBalancer], before loadBalancer) error {
	if b.Data.Status == lbReady && before.Status != lbReady {
		a.giveAddresses(b, true)
	}
	if !reflect.DeepEqual(b.Data.lbSpec, before.lbSpec) {
		a.specChanged(b)
	}
	for _, ip := range a.publicIPs.ChildrenOf(b.Entry) {
		ip.Data.IP = b.Data.ExternalAddress
		if ip.Data.IP == "" {
			ip.Remove()
		}
	}
	return nil
}
