package explore

import (
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
)

// This file holds the variations in which a resource is lost or fails. Whether the operator should replace it or only
// say so is its own choice. But the invariants hold, and deletion must finish and leave nothing.

// losses deletes each resource behind the operator's back: just before all is deleted, and long enough before for it to notice.
func (v *variations) losses(restart *variation) {
	for _, r := range v.oneOfEachRole() {
		if v.isInUse(r) || len(v.roots()) == 0 {
			continue
		}
		loss := []step{premise("someone deletes the %s in the cloud", v.resourceWords(r))}
		// Such as a server's boot disk, which the operator may be able to find only through the server.
		for _, other := range v.resources() {
			if call := v.creations[r.Ref].call; call != nil && call.Kind == r.Kind && v.creations[other.Ref].call == call && other.Kind != r.Kind && other.Parent == (fakecloud.Ref{}) {
				loss = append(loss, ifPossible("someone deletes the %s in the cloud", v.resourceWords(other)))
			}
		}
		title := fmt.Sprintf("someone deletes the %s of %s", r.Kind, r.Owner.Kind)
		unnoticed := v.add(title, v.after(loss, v.teardown()))
		// A restart has the operator look, even if it never does by itself.
		look := []step{premise("the operator restarts"), pass(2 * slack)}
		v.add(title+" and the operator notices", v.after(loss, look, v.teardown()), unnoticed, restart)
	}
}

// replacedLoadBalancers deletes one whose address is a cluster's endpoint. That address is in certificates and kubeconfigs, so
// a replacement with another does not serve the cluster. An operator that makes none, or that reports the loss, is not judged.
func (v *variations) replacedLoadBalancers() {
	for _, r := range v.oneOfEachRole() {
		owner := v.find(r.Owner)
		if r.Kind != fakecloud.LoadBalancer || owner == nil || !owner.named || !owner.isReady() {
			continue
		}
		cluster := v.referrer(owner)
		if cluster == nil || r.Address == "" || object.EndpointOf(cluster.Unstructured).Host != r.Address {
			continue
		}
		v.add("someone deletes the load balancer of "+r.Owner.Kind+" and the operator replaces it", v.after([]step{
			premise("someone deletes the %s in the cloud", v.resourceWords(r)), premise("the operator restarts"), pass(rest),
			assumption("the cloud has 1 load balancer for %s", v.words(owner)), assumption("%s is ready", v.words(owner)),
			wait("the endpoint of cluster %s is the address of its load balancer", nameWords(cluster.key)),
		}))
	}
}

// isInUse reports whether a real cloud might refuse to delete a resource, as it does a network with a server in it.
func (s *steadyState) isInUse(r ownership.Resource) bool {
	alwaysGoes := []fakecloud.Kind{fakecloud.LoadBalancer, fakecloud.LoadBalancerPort, fakecloud.LoadBalancerTarget, fakecloud.Firewall}
	if r.Traits().Server || slices.Contains(alwaysGoes, r.Kind) {
		return false
	}
	return slices.ContainsFunc(s.state.Resources, func(other ownership.Resource) bool {
		if other.Parent == r.Ref {
			return s.isInUse(other)
		}
		return other.Ref != r.Parent && slices.Contains(r.Attached, other.Ref)
	})
}

// resourceWords returns a <resource>, narrowed only as far as it must be. An ID comes last, since it changes with the operator's calls.
func (s *steadyState) resourceWords(r ownership.Resource) string {
	isOnly := func(alike func(ownership.Resource) bool) bool {
		return !slices.ContainsFunc(s.state.Resources, func(other ownership.Resource) bool { return other.Kind == r.Kind && other.Ref != r.Ref && alike(other) })
	}
	owner := s.words(s.find(r.Owner))
	switch {
	case isOnly(func(ownership.Resource) bool { return true }):
		return string(r.Kind)
	case owner != "" && isOnly(func(other ownership.Resource) bool { return other.Owner == r.Owner }):
		return fmt.Sprintf("%s for %s", r.Kind, owner)
	case r.Name != "" && isOnly(func(other ownership.Resource) bool { return other.Name == r.Name }):
		return fmt.Sprintf("%s %q", r.Kind, r.Name)
	}
	return fmt.Sprintf("%s %q", r.Kind, r.ID)
}

// failingServers has each kind's server fail when it has run, fail while it is built, and run without ever becoming a Node.
func (v *variations) failingServers() {
	for _, r := range v.oneOfEachRole() {
		made, known := v.creations[r.Ref]
		if !r.Traits().Server || !known || len(v.roots()) == 0 {
			continue
		}
		server, begun := "the server of "+r.Owner.Kind, v.actionAt(made.step)
		if r.Traits().Failure != "" {
			fails := []step{premise("the %s in the cloud ends in error", v.resourceWords(r)), premise("the operator restarts"), pass(2 * slack)}
			v.add(server+" ends in error", v.after(fails, v.teardown()))
		}
		// The cloud may refuse to delete what it is building, so it gets on with that before the deletion has to finish.
		slow := premise("the cloud takes forever to create %ss", r.Kind)
		deletion := slices.Concat(v.deletes(v.clusters()), []step{pass(slack), act("the cloud recovers")}, v.areGone(v.clusters()))
		if len(v.clusters()) > 0 {
			v.add(server+" is still being built when all is deleted", v.hindered(begun, slow, deletion))
		}
		if owner := v.find(r.Owner); owner != nil {
			if machine := v.referrer(owner); machine != nil && machine.named && machine.key.GroupKind() == object.CoreKind("Machine") {
				v.add(server+" never joins", v.hindered(begun, premise("the node of %s does not join", v.words(machine)), v.looseTeardown()))
			}
		}
	}
}
