package capture_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"
)

const untouched = "And for 11 minutes the cloud has received no writes\n"

// writtenDump is one that no world of ours could give, as it comes from other releases and other providers.
type writtenDump struct {
	dump string
	// note is a part of what capture must say of it, if anything.
	note string
	// next holds steps that show the rebuilt world to be the dumped one.
	next string
}

// edited replaces texts in a dump, each of which must be there.
func edited(t testing.TB, dump string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(dump, pair[0]) {
			t.Fatalf("the dump lacks %q", pair[0])
		}
		dump = strings.ReplaceAll(dump, pair[0], pair[1])
	}
	return dump
}

func withoutKind(dump, kind string) string {
	isOfKind := func(document string) bool { return strings.Contains(document, "\nkind: "+kind+"\n") }
	return strings.Join(slices.DeleteFunc(strings.Split(dump, "\n---\n"), isOfKind), "\n---\n")
}

func writtenDumps(t testing.TB) map[string]writtenDump {
	const (
		joined  = "  nodeRef: {apiVersion: v1, kind: Node, name: shop-x7k2p}\n"
		deleted = `When I delete Cluster "prod/shop"
			Then within 5 minutes Cluster "prod/shop" is gone
			And nothing is left in the cloud`
		rolled = `Then within 10 minutes Machine "prod/pool-b4n9z-q5" is gone
			And for 30 minutes the cloud has received 1 "create server" call
			And the cloud has 2 servers`
		stays = untouched + `And Machine "prod/pool-b4n9z-q5" is ready`
	)
	kubeadm := kubeadmDump(t)
	workers := kubeadm + "---\n" + dumpIn(t, "testdata/workers.yaml")
	rolling := edited(t, workers, "2026-03-01T12:00:00Z", "2026-03-02T09:00:00Z")
	return map[string]writtenDump{
		"manual":  {dumpIn(t, "../../docs/examples/shop-dump.yaml"), "the messages of conditions", fixInTheManual(t)},
		"kubeadm": {kubeadm, "control planes, which are not restored: pre-terminate.delete.hook.machine.cluster.x-k8s.io/kcp-cleanup", untouched + deleted},
		"rke2": {
			edited(t, kubeadm, "KubeadmControlPlane", "RKE2ControlPlane", "kcp-cleanup", "rke2-cleanup"),
			"control planes, which are not restored: pre-terminate.delete.hook.machine.cluster.x-k8s.io/rke2-cleanup", deleted,
		},
		"held-by-a-hook": {
			edited(t, kubeadm, `kcp-cleanup: ""`, `kcp-cleanup: ""`+"\n    pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup: hunter2",
				"  finalizers: [machine.", "  deletionTimestamp: \"2026-03-02T10:00:00Z\"\n  finalizers: [machine."),
			"a deletion waits until a step does: pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup",
			`Then for 11 minutes the cloud has 1 server
			When I patch Machine "prod/shop-x7k2p" with:
			"""
			metadata: {annotations: {pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup: null}}
			"""
			Then within 5 minutes the cloud has 0 servers`,
		},
		"no-node": {
			dump: edited(t, kubeadm, joined, "", "phase: Running", "phase: Provisioned"),
			next: `And for 11 minutes Machine "prod/shop-x7k2p" satisfies "!has(self.status.nodeRef)"`,
		},
		"rollout-done":   {workers, `which asked for no more rollouts: MachineDeployment "prod/pool"`, stays},
		"rollout-ahead":  {edited(t, workers, "2026-03-01T12:00:00Z", "2031-01-01T00:00:00Z"), "so that rollout never begins", stays},
		"rollout-due":    {rolling, "so that they stay outdated", rolled},
		"rollout-no-set": {withoutKind(rolling, "MachineSet"), "so that they stay outdated", rolled},
		"no-set":         {withoutKind(workers, "MachineSet"), `of its Machines: MachineSet "prod/pool-b4n9z"`, stays},
	}
}

// fixInTheManual returns the steps with which the manual ends its incident.
func fixInTheManual(t testing.TB) string {
	fix := regexp.MustCompile(`(?s)    When I patch LinodeFirewall.*?\nEOF`).FindString(dumpIn(t, "../../docs/incidents.md"))
	if fix == "" {
		t.Fatal("the manual has no fix")
	}
	return strings.TrimSuffix(fix, "EOF")
}

func TestEachDifferenceFromTheDumpIsNoted(t *testing.T) {
	kubeadm := kubeadmDump(t)
	workers := kubeadm + "---\n" + dumpIn(t, "testdata/workers.yaml")
	cases := writtenDumps(t)
	for note, dump := range map[string]string{
		`so Cluster API makes new ones: MachineDeployment "prod/pool" (1 of 1)`:  withoutKind(workers, "Machine"),
		`deletes what they owned: KubeadmControlPlane`:                           kubeadm,
		`spec.machineNaming.template of MachineDeployment`:                       workers,
		`expect less to be ready: LinodeCluster "prod/shop"`:                     withoutKind(kubeadm, "LinodeCluster"),
		`runs in the rebuilt cloud: Machine "prod/shop-x7k2p"`:                   edited(t, kubeadm, "instanceState: running", "instanceState: stopped"),
		`where the dump's was being deleted: LinodeMachine "prod/shop-x7k2p"`:    edited(t, kubeadm, "instanceState: running", "instanceState: deleting"),
		`refuse it: LinodeMachine "prod/shop-x7k2p" (spec.type: Required value)`: edited(t, kubeadm, "  type: g7-premium-4\n", ""),
		`so the cloud lacks anything that it made: LinodeCluster "prod/shop"`: edited(t, kubeadm, "  finalizers: [linodecluster.",
			`  annotations: {infrastructure.cluster.x-k8s.io/pending-creates: '[{"resource": "NodeBalancer", "time": "2026-03-02T09:00:00Z"}]'}`+
				"\n  finalizers: [linodecluster."),
		`nothing here removes, so a deletion waits until a step does: example.com/audit`: edited(t, kubeadm,
			"[machine.cluster.x-k8s.io]", "[machine.cluster.x-k8s.io, example.com/audit]"),
	} {
		cases[note] = writtenDump{dump: dump, note: note}
	}
	for name, c := range cases {
		if _, notes, err := scenarioOf(c.dump); err != nil || !strings.Contains(notes, c.note) {
			t.Errorf("%s: want the note %q, got %v\n%s", name, c.note, err, notes)
		}
	}
}

func TestAnObjectWithNoSpecIsSkipped(t *testing.T) {
	for _, kind := range []string{
		"cluster.x-k8s.io/v1beta2 MachineDeployment", "cluster.x-k8s.io/v1beta1 MachineDeployment", "cluster.x-k8s.io/v1beta2 Machine",
		"cluster.x-k8s.io/v1beta2 Cluster", "infrastructure.cluster.x-k8s.io/v1alpha1 StackitMachine", "infrastructure.cluster.x-k8s.io/v1alpha2 LinodeCluster",
	} {
		g := gomega.NewWithT(t)
		version, name, _ := strings.Cut(kind, " ")
		cut := "apiVersion: " + version + "\nkind: " + name + "\nmetadata: {name: cut}\nstatus: {observedGeneration: 1}\n"
		skipped := `Skipped, as it has no spec: ` + name + ` "cut"`
		_, notes, err := scenarioOf(cut)
		g.Expect(notes).To(gomega.ContainSubstring(skipped), kind)
		g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("no object that a scenario can restore")), kind)

		text, _, err := scenarioOf(cut, kubeadmDump(t))
		g.Expect(err).NotTo(gomega.HaveOccurred(), kind)
		g.Expect(text).To(gomega.And(gomega.ContainSubstring(skipped), gomega.Not(gomega.ContainSubstring("name: cut"))), kind)
	}
}
