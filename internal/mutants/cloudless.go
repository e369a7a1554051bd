package main

func clusterStackMutants() []mutant {
	const internal = "clusterstack/internal/"
	stack := life{"cloudless.feature", "A ClusterStack"}
	return []mutant{{
		name: "clusterstack: a deleted release leaves its objects", topic: leak, likely: "features/clusterstack/subscription.feature", life: stack,
		edits: []edit{{internal + "controller/release.go", "{Run: r.awaitDisuse}, {Run: r.removeObjects}", "{Run: r.awaitDisuse}"}},
	}, {
		name: "clusterstack: only the first page of releases is read", topic: other, likely: "features/clusterstack/sources.feature", life: stack,
		edits: []edit{{internal + "source/github.go", "next == 0 {", "next >= 0 {"}},
	}, {
		name: "clusterstack: releases lack the watch filter's label", topic: other, likely: "features/clusterstack/ownership.feature", life: stack,
		edits: []edit{{internal + "controller/stack_releases.go", "stack.Labels[clusterv1.WatchLabel]; ok {", "stack.Labels[clusterv1.WatchLabel]; !ok && ok {"}},
	}}
}

func coreClusterMutants() []mutant {
	openShift := life{"cloudless.feature", "An OpenShift cluster"}
	return []mutant{{
		name: "corecluster: a False condition is left alone", topic: other, likely: "features/corecluster/initialized.feature", life: openShift,
		edits: []edit{{"corecluster/initialized.go", "if initialized(p.cluster) && initializedInV1Beta1(p.cluster) {",
			"if meta.FindStatusCondition(p.cluster.Status.Conditions, clusterv1.ClusterControlPlaneInitializedCondition) != nil {"}},
	}, {
		name: "corecluster: BareMetal has a kind that Metal3 has dropped", topic: other, likely: "features/corecluster/platforms.feature", life: openShift,
		edits: []edit{{"corecluster/platform.go", `"Metal3Cluster"`, `"BareMetalCluster"`}},
	}, {
		name: "corecluster: a paused Cluster is patched", topic: other, likely: "features/corecluster/initialized.feature", life: openShift,
		beyondHunt: "sound operators write to paused objects, as for the Paused condition, so only our own rules forbid it",
		edits:      []edit{{"corecluster/cluster.go", `cause != "" {`, `cause == "never" {`}},
	}}
}

func shootStatusMutants() []mutant {
	const reconcile = "shootstatus/reconcile.go"
	shoot := life{"cloudless.feature", "A Shoot"}
	return []mutant{{
		name: "shootstatus: the trigger is lost between two writes", topic: crash, likely: "features/shootstatus", life: shoot,
		edits: []edit{
			{reconcile, "if err := r.shortenList(", "same := slices.Equal(pending, shoot.Pending(s).ManualInPlaceUpdate)\nif err := r.shortenList("},
			{reconcile, "return shoot.SettleOperation(", "return !same && shoot.SettleOperation("},
		},
	}, {
		name: "shootstatus: a Shoot that is seen late wakes nothing", topic: lag, likely: "features/shootstatus/waking.feature", life: shoot,
		edits: []edit{{"shootstatus/setup.go", "&handler.EnqueueRequestForObject{}", "handler.Funcs{}"}},
	}, {
		name: "shootstatus: a terminating Worker is trusted", topic: other, likely: "features/shootstatus/waking.feature", life: shoot,
		beyondHunt: "only Gardener's rules say that the status of a Worker being deleted is not to be believed",
		edits:      []edit{{reconcile, "worker == nil || worker.DeletionTimestamp != nil", "worker == nil"}},
	}}
}
