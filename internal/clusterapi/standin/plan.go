package standin

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// size is how many machines a control plane wants, and how many more it may have during a rollout.
type size struct{ replicas, surge int }

// member is one machine of a control plane.
type member struct {
	machine      *unstructured.Unstructured
	name, domain string
	created      time.Time
	// outdated says why it must be replaced. Unset means that it need not be.
	outdated string
	// joined is true once it has a Node, and healthy while that Node is ready.
	joined, healthy bool
	// needsRemediation means that a health check wants it replaced, and markedForDeletion that a user wants it to go first.
	needsRemediation, markedForDeletion bool
	deleting                            bool
}

type members []member

func (all members) where(keep func(member) bool) members {
	return slices.DeleteFunc(slices.Clone(all), func(m member) bool { return !keep(m) })
}

func (all members) in(domain string) members {
	return all.where(func(m member) bool { return m.domain == domain })
}

func (all members) without(name string) members {
	return all.where(func(m member) bool { return m.name != name })
}

// hasQuorum reports whether most members are healthy, as etcd needs.
func (all members) hasQuorum() bool { return len(all.where(isHealthy)) > len(all)/2 }

func isOutdated(m member) bool       { return m.outdated != "" }
func isCurrent(m member) bool        { return m.outdated == "" }
func isHealthy(m member) bool        { return m.healthy }
func hasJoined(m member) bool        { return m.joined }
func needsRemediation(m member) bool { return m.needsRemediation }
func isDeleting(m member) bool       { return m.deleting }

// action is what a control plane does next. The zero value is nothing, for no reason.
type action struct {
	add    bool
	remove string
	// why is the reason for a removal, or what keeps it from acting.
	why string
}

// nextAction changes one machine at a time, and only while the others are healthy.
func nextAction(all members, wanted size) action {
	if leaving := all.where(isDeleting); len(leaving) > 0 {
		return action{why: "Waiting for Machine " + leaving[0].name + " to be deleted"}
	}
	for _, m := range all.where(needsRemediation) {
		if all.canSpare(m) {
			return action{remove: m.name, why: "it failed a health check"}
		}
	}
	most, rolling := wanted.replicas, slices.ContainsFunc(all, isOutdated)
	if rolling {
		most += wanted.surge
	}
	switch {
	case len(all) < most:
		return cmp.Or(all.awaitHealth(), action{add: true})
	case rolling || len(all) > most:
		m := all.nextToDelete()
		return cmp.Or(all.without(m.name).awaitHealth(), action{remove: m.name, why: cmp.Or(m.outdated, "there are too many")})
	}
	return action{}
}

func (all members) awaitHealth() action {
	for _, m := range all {
		if !m.healthy {
			return action{why: "Waiting for Machine " + m.name + " to have a ready Node"}
		}
	}
	return action{}
}

// canSpare reports whether the control plane survives without a member, or has nothing to lose yet.
func (all members) canSpare(m member) bool {
	others := all.without(m.name)
	joining := slices.ContainsFunc(others, func(other member) bool { return !other.joined && !other.needsRemediation })
	return !slices.ContainsFunc(all, hasJoined) || !joining && others.where(hasJoined).hasQuorum()
}

// nextToDelete narrows the members down by each reason to go, and takes the oldest of the fullest failure domain.
func (all members) nextToDelete() member {
	candidates := all
	for _, reason := range []func(member) bool{func(m member) bool { return m.markedForDeletion }, isOutdated, func(m member) bool { return !m.healthy }} {
		if narrowed := candidates.where(reason); len(narrowed) > 0 {
			candidates = narrowed
		}
	}
	return slices.MinFunc(candidates, func(a, b member) int {
		return cmp.Or(len(all.in(b.domain))-len(all.in(a.domain)), a.created.Compare(b.created), cmp.Compare(a.name, b.name))
	})
}

// emptiest returns the failure domain for a new member, or "" if there are none.
// Outdated members count second, as they are about to go.
func (all members) emptiest(domains []string) string {
	if len(domains) == 0 {
		return ""
	}
	current := all.where(isCurrent)
	return slices.MinFunc(domains, func(a, b string) int {
		return cmp.Or(len(current.in(a))-len(current.in(b)), len(all.in(a))-len(all.in(b)))
	})
}
