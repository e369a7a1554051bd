package steps

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/trace"
)

func contractSteps() []step {
	return []step{{
		wording: `<object> is[ not] provisioned`,
		help: "Its status.initialization.provisioned, or the older contract's status.ready. A Cluster or a Machine is once it says so of its infrastructure. In any step, " +
			`InfraCluster "NAME" and InfraMachine "NAME" stand for what the Cluster or the Machine of that name refers to, whatever its kind.`,
		example: `InfraCluster "demo" is provisioned`,
		assert: func(a *args) check {
			wanted := !a.Chose("not")
			return onObject(a, func(s *scene, o *unstructured.Unstructured) error { return s.beProvisioned(o, wanted) })
		},
	}, {
		wording: `I mark <object> as provisioned`,
		help:    "Sets whichever of those two fields its kind has, as an outside manager would.",
		example: `I mark InfraCluster "demo" as provisioned`,
		act:     func(a *args) action { return onObject(a, (*scene).markProvisioned) },
	}, {
		wording: `the provider ID of <object> is that of its server`,
		help:    "Its spec.providerID is what the Node of its one live server carries, and no other object of its kind has the same.",
		example: `the provider ID of InfraMachine "demo-cp-0" is that of its server`,
		assert:  func(a *args) check { return onObject(a, (*scene).haveProviderID) },
	}, {
		wording: `the addresses of <object> are those of its server`,
		help:    "It has an IP address in status.addresses, and each is in the vendor's JSON of its server or of what is joined to that.",
		example: `the addresses of InfraMachine "demo-cp-0" are those of its server`,
		assert:  func(a *args) check { return onObject(a, (*scene).haveAddresses) },
	}, {
		wording: `the template of <object> yields to a dry run`,
		help: "Changes each text and number in the infrastructure machine template of a MachineDeployment, in a dry run as the topology controller makes it. " +
			"A change that a new template may have must be accepted.",
		example: `the template of MachineDeployment "workers" yields to a dry run`,
		act:     func(a *args) action { return onObject(a, (*scene).tryDryRuns) },
	}, {
		wording: `the template of <object> reports a capacity[ with processors and memory]`,
		help:    "The infrastructure machine template of a MachineDeployment has a status.capacity, for scaling from zero.",
		example: `the template of MachineDeployment "workers" reports a capacity`,
		assert: func(a *args) check {
			inFull := a.Chose("with processors and memory")
			return onObject(a, func(s *scene, o *unstructured.Unstructured) error { return s.haveCapacity(o, inFull) })
		},
	}, {
		wording: `a move of cluster <name> would leave nothing behind`,
		help: "Each object that the operator has created or holds a finalizer on, other than the Secrets and ConfigMaps that it was given, " +
			"is owned by the Cluster at some depth, or it or its CRD has one of clusterctl's labels for a move.",
		example: `a move of cluster "demo" would leave nothing behind`,
		assert: func(a *args) check {
			cluster := a.named("Cluster")
			return func(s *scene) error { return s.haveAllMovable(cluster) }
		},
	}, {
		wording: `assuming that <assertion>`,
		help: "If the assertion does not hold, the scenario ends here as not applicable, which is no pass. The invariants at the end still apply. " +
			"A mistake in the assertion, or a name that looks mistyped, fails it.",
		example: `assuming that InfraCluster "demo" satisfies "has(self.status.failureDomains)"`,
		relax:   relaxAssertion,
		act: func(a *args) action {
			text, _ := a.Raw("assertion")
			a.assuming = true
			holds := a.assertion()
			return func(s *scene) error { return s.assume(text, holds) }
		},
	}}
}

func (s *scene) assume(text string, holds check) error {
	s.assuming = true
	defer func() { s.assuming = false }()
	err := holds(s)
	if err == nil {
		return nil
	}
	if doubt := whyNotHonest(err); doubt != "" {
		return fmt.Errorf("%w\nthis does not count as an assumption that is not met: %s", err, doubt)
	}
	return unmetAssumption(text)
}

// unmetAssumption ends a scenario without failing it.
type unmetAssumption string

func (u unmetAssumption) Error() string { return "this does not hold: " + string(u) }

func (s *scene) markProvisioned(o *unstructured.Unstructured) error {
	status := document.Fields{}
	if kind, _ := s.Kind(o.GroupVersionKind().GroupKind()); kind.Schema != nil {
		declared := kind.Schema.Properties["status"].Properties
		if _, ok := declared["initialization"]; ok {
			status["initialization"] = document.Fields{"provisioned": true}
		}
		if _, ok := declared["ready"]; ok {
			status["ready"] = true
		}
	}
	if len(status) == 0 {
		return fmt.Errorf("a %s has neither status.initialization nor status.ready", o.GetKind())
	}
	return s.patch(o, document.Fields{"status": status})
}

// serverOf returns the one live server that an infrastructure machine's provider ID names.
func (s *scene) serverOf(o *unstructured.Unstructured) (fakecloud.Resource, error) {
	id := object.Text(o, "spec", "providerID")
	var live []string
	for _, server := range s.Cloud().ResourcesOf(fakecloud.Server) {
		if server.Deleting || !s.MadeFor(server, object.KeyOf(o)) {
			continue
		}
		if live = append(live, server.ProviderID); id != "" && server.ProviderID == id {
			return server, nil
		}
	}
	return fakecloud.Resource{}, mismatch{fmt.Sprintf("the provider ID of its server, from %q", live), fmt.Sprintf("%q", id)}
}

func (s *scene) haveProviderID(o *unstructured.Unstructured) error {
	server, err := s.serverOf(o)
	if err != nil {
		return err
	}
	for _, other := range s.List(o.GroupVersionKind().GroupKind()) {
		if other.GetUID() != o.GetUID() && object.Text(other, "spec", "providerID") == server.ProviderID {
			return fmt.Errorf("%s has the provider ID %s too", object.KeyOf(other), server.ProviderID)
		}
	}
	return nil
}

func (s *scene) haveAddresses(o *unstructured.Unstructured) error {
	server, err := s.serverOf(o)
	if err != nil {
		return err
	}
	known := slices.Clone(server.JSON)
	for _, ref := range server.Attached {
		joined, _ := s.Cloud().Resource(ref)
		known = append(known, joined.JSON...)
	}
	entries, _, _ := unstructured.NestedSlice(o.Object, "status", "addresses")
	found := false
	for _, entry := range entries {
		fields, _ := entry.(document.Fields)
		kind, _ := fields["type"].(string)
		address, _ := fields["address"].(string)
		if !strings.HasSuffix(kind, "IP") {
			continue
		}
		// A vendor may give an address with its prefix length.
		if found = true; !bytes.Contains(known, []byte(`"`+address+`"`)) && !bytes.Contains(known, []byte(`"`+address+`/`)) {
			return fmt.Errorf("the %s does not have the %s %q", trace.DescribeResource(server), kind, address)
		}
	}
	if !found {
		return errors.New("status.addresses has no IP address")
	}
	return nil
}
