package main

func linodeMutants() []mutant {
	const (
		cluster  = "linode/internal/cluster/"
		resource = "linode/internal/kind/resource.go"
	)
	var (
		bare = life{"linode.feature", "with no machines"}
		dns  = life{"linode.feature", "with DNS records"}
	)
	return []mutant{{
		name: "linode: with no stored ID there is nothing to delete", topic: crash, likely: "features/clouds/deletion.feature", life: bare,
		edits: []edit{{cluster + "nodebalancer.go", "return p.resource().Delete(ctx,",
			"if p.network.NodeBalancerID == nil {\n\treturn phase.Next()\n}\nreturn p.resource().Delete(ctx,"}},
	}, {
		name: "linode: a create whose reply was lost is never recognised", topic: lostReply, life: bare,
		likely: "scenarios/incidents/timed-out-create-refused-as-a-duplicate.feature",
		edits:  []edit{{resource, "len(marked) > 0 {", "len(marked) < 0 {"}},
	}, {
		name: "linode: a port is opened again until its ID is stored", topic: lostReply, likely: "features/linode/load-balancer.feature", life: bare,
		edits: []edit{{cluster + "ports.go", "return p.configOn(port) != nil })", "return p.configOn(port) != nil && p.network.APIServerNodeBalancerConfigID != nil })"}},
	}, {
		name: "linode: deletion takes an empty list for proof", topic: lag, pair: true, likely: "features/linode/faults.feature", life: bare,
		edits: []edit{{resource, "if found == nil && r.mayBeHidden() {", "if false {"}},
	}, {
		name: "linode: a failed delete counts as done", topic: leak, likely: "features/linode/dns.feature", life: dns,
		edits: []edit{{cluster + "records.go", "return phase.Check(v1alpha2.ReasonDeleteError, err)", "return phase.Next()"}},
	}, {
		name: "linode: a NodeBalancer that the user supplied is deleted", topic: other, likely: "features/linode/ownership.feature", life: bare,
		edits: []edit{{resource, "if ours && remove != nil {", "if _ = ours; remove != nil {"}},
	}, {
		name: "linode: the type external gets a NodeBalancer", topic: other, likely: "features/linode/endpoint.feature", life: bare,
		edits: []edit{{cluster + "plan.go", "case v1alpha2.LoadBalancerExternal:", `case "never":`}},
	}, {
		name: "linode: an externally managed cluster is reconciled", topic: other, likely: "features/linode/ownership.feature", life: bare,
		edits: []edit{{"internal/phase/begin.go", "owner.ExternallyManaged(obj) || ", ""}},
	}}
}
