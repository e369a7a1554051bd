package steps

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/seatrial/seatrial/fakecloud"
)

func restoreSteps() []step {
	return []step{{
		wording: `I restore(:| "FILE")`,
		help: "Like `I apply`, for new objects as a cluster held them, with no reconcile in between. An owner reference needs no uid, " +
			"and a condition no time, reason or message. An object with a deletionTimestamp is then deleted, and needs a finalizer. " +
			"Machines whose servers run have their Nodes at once, so put the servers in the cloud first.",
		example: withDoc(`I restore:`, "apiVersion: v1\nkind: ConfigMap\n"+
			`metadata: {name: stuck, finalizers: [example.com/hold], deletionTimestamp: "2025-01-01T00:00:00Z"}`),
		act: restoreObjects,
	}, {
		wording: `the operator (has created|is creating) a <resources> "NAME" for <object>[ in cluster "CLUSTER"][ (with:)]`,
		help: "Puts a resource in the cloud with no call, as `someone creates` does, but it counts as made for the object, which need not " +
			"exist yet. The doc string must hold the labels or tags that the operator knows it by. With `is creating` it takes its usual time.",
		example: withDoc(`the operator has created a firewall "edge" for LinodeFirewall "edge" with:`, "id: 4711\ntags: [owner:default/edge]"),
		act:     restoreResource,
	}, {
		wording: `the[ <cloud>] cloud offers the (region|image|machine type|key pair) "NAME"`,
		help:    "Adds to the fake's catalogue: images and key pairs on STACKIT; regions, images and machine types on Linode.",
		example: `the Linode cloud offers the image "private/4711"`,
		act:     offerEntry,
	}}
}

func restoreResource(a *args) action {
	which, cluster := a.resources(), a.text("CLUSTER")
	kits, unfinished := a.engine.options.Kits, a.Chose("is creating")
	draftFor := a.draft(which)
	return func(s *scene) error {
		key, err := s.narrow(which.madeFor)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(kits, func(kit Kit) bool { return kit.Cloud != "" && s.Member(kit.Name) == s.MemberOf(key.GroupKind()) })
		if i < 0 {
			return fmt.Errorf("the operator creates nothing in the cloud for a %s: name the infrastructure object", key.Kind)
		}
		s.lastCloud = kits[i].Cloud
		vendorJSON, err := draftFor(s.lastCloud)
		if err != nil {
			return err
		}
		call := fakecloud.Earlier{Caller: s.CallerFor(key, cluster), Unfinished: unfinished}
		_, err = s.Cloud().Restore(call, s.lastCloud, which.kind, which.name, vendorJSON)
		return err
	}
}

func offerEntry(a *args) action {
	kinds := []fakecloud.Kind{fakecloud.Region, fakecloud.Image, fakecloud.MachineType, fakecloud.KeyPair}
	kind := kinds[slices.IndexFunc(kinds, func(kind fakecloud.Kind) bool { return a.Chose(string(kind)) })]
	name, cloud, named := a.text("NAME"), a.cloudKit().Cloud, a.has("cloud")
	return func(s *scene) error {
		if named {
			s.lastCloud = cloud
		}
		_, err := s.Cloud().Offer(cmp.Or(s.lastCloud, s.cloudLastCalled(), cloud), kind, name)
		return err
	}
}
