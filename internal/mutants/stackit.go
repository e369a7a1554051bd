package main

func stackitMutants() []mutant {
	const (
		controller = "stackit/internal/controller/"
		part       = controller + "part.go"
		balancer   = controller + "load_balancer.go"
	)
	var (
		bare    = life{"stackit.feature", "with no machines"}
		bastion = life{"stackit.feature", "with a bastion comes"}
		machine = life{"stackit.feature", "and a machine"}
	)
	return []mutant{{
		name: "stackit: the finalizer is stored only when the pass ends", topic: crash, likely: "features/stackit/crashes.feature", life: bare,
		edits: []edit{
			{"internal/phase/pass.go", "return Check(FinalizerError, p.Save(ctx))", "_ = ctx\n\treturn Next()"},
			{"internal/pending/creates.go", "if !retry {", "if false {"},
		},
	}, {
		name: "stackit: deletion trusts an empty status", topic: crash, likely: "features/stackit/crashes.feature", life: bare,
		edits: []edit{{balancer, "c.Object.Status.APIServerTargets = nil\n\toutcome :=", "if *balancer.id == \"\" {\n\treturn phase.Next()\n}\noutcome :="}},
	}, {
		name: "stackit: a machine with no instance ID has nothing to delete", topic: crash, life: machine,
		likely: "scenarios/incidents/deleted-after-a-lost-status-write.feature",
		edits: []edit{{controller + "machine_server.go", "return m.serverPart().remove(",
			"if m.Object.Status.InstanceID == \"\" {\n\treturn phase.Next()\n}\nreturn m.serverPart().remove("}},
	}, {
		name: "stackit: a load balancer is known only by its recorded name", topic: lostReply, likely: "features/stackit/crashes.feature", life: bare,
		edits: []edit{{balancer, "all, err := c.cloud.LoadBalancers(ctx)", "var all []project.LoadBalancer\nvar err error"}},
	}, {
		name: "stackit: a half-made bastion is not removed", topic: leak, likely: "features/stackit/bastion.feature", life: bastion,
		edits: []edit{{controller + "bastion.go", "for _, remove := range", "if c.Object.Status.Bastion.PublicIPID == \"\" {\n\treturn phase.Next()\n}\nfor _, remove := range"}},
	}, {
		name: "stackit: the finalizer goes once a delete is accepted", topic: leak, likely: "features/stackit/deletion.feature", life: bare,
		edits: []edit{{part, "case len(found) > 0:\n\t\treturn phase.Wait(", "case false:\n\t\treturn phase.Wait("}},
	}, {
		name: "stackit: what a read misses is made again, and both stay", topic: lag, likely: "features/stackit/cloud-faults.feature", life: bastion,
		edits: []edit{
			{part, "return kept, unseen, nil", "_ = unseen"},
			{part, "p.deleteLive(ctx, slices.Delete(live, keep, keep+1))", "nil"},
		},
	}, {
		name: "stackit: deletion takes an empty read for proof", topic: lag, pair: true, likely: "features/stackit/cloud-faults.feature", life: bare,
		edits: []edit{{part, "case p.pending.Within(p.name, readLag):", "case false:"}},
	}, {
		name: "stackit: a failure is not tried again", topic: other, likely: "features/stackit/cloud-faults.feature", life: bare,
		edits: []edit{{"internal/phase/pacer.go", "if worst != nil {", "if worst != nil && worst.err != nil {\n\treturn ctrl.Result{}\n}\nif worst != nil {"}},
	}, {
		name: "stackit: a repaired Secret wakes nothing", topic: other, likely: "scenarios/incidents/corrected-secret-woke-nothing.feature", life: bare,
		beyondHunt: "the next retry recovers within 5 minutes, and only our own rules ask for sooner",
		edits:      []edit{{controller + "wake.go", "return secretOf(c) == secret || takesCloudInitFrom", "return takesCloudInitFrom"}},
	}, {
		name: "stackit: a lost load balancer is made again", topic: other, life: bare,
		likely: "scenarios/incidents/load-balancer-recreated-under-a-new-address.feature",
		edits:  []edit{{balancer, `if err == nil && published != "" && (`, "if false && ("}},
	}, {
		name: "stackit: each new error text is a status write", topic: other, likely: "features/stackit/network.feature", life: bare,
		beyondHunt: "one status write for each retry wakes nothing, and only our own rules forbid it",
		edits:      []edit{{"internal/phase/conditions.go", "next.Message = old.Message", "_ = next"}},
	}}
}
