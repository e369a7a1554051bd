package steps_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/source"
)

func docString(lines ...string) string { return "\n\"\"\"\n" + strings.Join(lines, "\n") + "\n\"\"\"" }

const gadgetCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gadgets.example.com}, ` +
	`spec: {group: example.com, names: {kind: Gadget, plural: gadgets}, scope: Namespaced, versions: [` +
	`{name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object, properties: {color: {type: string}}}}}, ` +
	`{name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {colour: {type: string}}}}}]}}`

// The mistake is on the line that ends in "# here", or else on the last step's own.
func TestWrongFieldsAreFoundWithNoControlPlane(t *testing.T) {
	const remember = `I remember "self.metadata.name" of Cluster "demo" as "name"` + "\n* "
	for step, want := range map[string]string{
		`StackitCluster "demo" matches:` + docString("metadata:", "  finalisers: null # here"):                                       "unknown field metadata.finalisers in StackitCluster: did you mean metadata.finalizers?",
		`there are no StackitCluster objects matching:` + docString("spec: {regoin: eu01} # here"):                                   "did you mean spec.region?",
		`there are no Cluster objects matching:` + docString("phase: Provisioned # here"):                                            "did you mean status.phase?",
		`there are no Cluster objects matching:` + docString("status: {phase: Provisoned} # here"):                                   `did you mean "Provisioned"?`,
		`there are no Machines objects matching:` + docString("status:", "  conditions:", "  - type: A", "    status: False # here"): `put the value in quotes, as in "False"`,
		`there are no Secret objects matching:` + docString("stringData: {a: b} # here"):                                             "unknown field stringData in Secret",
		`there are no Node objects matching:` + docString("spec: {providerId: a} # here"):                                            "did you mean spec.providerID?",
		`there are no Node objects matching:` + docString("spec: {unschedulable: false} # here"):                                     "is left out, and never false: write null",
		`the cloud has no disks matching:` + docString("kept: false # here"):                                                         "is left out, and never false: write null",
		`InfraCluster "demo" matches:` + docString("metadata: {lables: null} # here"):                                                "did you mean metadata.labels?",
		remember + `Cluster "demo" matches:` + docString("metadata: {name: ${name}}", "sepc: {} # here"):                             "did you mean spec?",

		`StackitCluster "demo" satisfies "self.spec.controlPlaneEndpoint.port != '6443'"`:      "is an integer, not a string",
		`for 5 minutes Cluster "demo" satisfies "!has(self.metadata.deletionTimeStamp)"`:       "did you mean self.metadata.deletionTimestamp?",
		`assuming that StackitCluster "demo" satisfies "self.spec.region > 3"`:                 "self.spec.region in StackitCluster is a string",
		`Shoot "a/demo" in the garden cluster satisfies "has(self.spec.hibernaton)"`:           "did you mean self.spec.hibernation?",
		`Cluster.extensions.gardener.cloud "demo" satisfies "!has(self.spec.paused)"`:          "unknown field self.spec.paused",
		`KubeadmControlPlane "demo" satisfies "!has(self.status.readyReplica)"`:                "did you mean self.status.readyReplicas?",
		`DockerClusterStackRelease "demo" satisfies "!has(self.spec.miror)"`:                   "did you mean self.spec.mirror?",
		`AWSCluster "demo" satisfies "!has(self.stauts)"`:                                      "did you mean self.status?",
		`I remember "self.?spec.?pasued.orValue(false)" of Cluster "demo" as "paused"`:         "did you mean self.spec.paused?",
		remember + `Cluster "demo" satisfies "self.metadata.nmae != \"${name}\""`:              "did you mean self.metadata.name?",
		`I apply:` + docString(gadgetCRD) + "\n* " + `Gadget "a" satisfies "!has(self.color)"`: "did you mean self.colour?",

		`the cloud has no security group rules satisfying "self.ip_range == '198.51.100.0/24'"`:                 "in a STACKIT security group rule: did you mean self.ipRange?",
		`the Linode cloud has no servers satisfying "self.machineType == 'a'"`:                                  "unknown field self.machineType in a Linode server",
		`the cloud has no servers satisfying "attached.exists(a, has(a.lables))"`:                               "unknown field attached[*].lables",
		`the cloud has no disks satisfying "has(self.kpet)"`:                                                    "in a Toy disk: did you mean self.kept?",
		`I remember "self.?idd" of the server in the cloud as "id"`:                                             "did you mean self.id?",
		`the cloud has no servers matching:` + docString("state: ACTIVE # here"):                                "did you mean status?",
		`someone changes the server in the cloud:` + docString("stauts: null # here"):                           "did you mean status?",
		`someone creates a firewall "a" in the cloud with:` + docString("rules: {inbund: []} # here"):           "did you mean rules.inbound?",
		`the operator has created a firewall "a" for LinodeFirewall "a" with:` + docString("tgas: null # here"): "did you mean tags?",

		`a STACKIT cluster "demo" with:` + docString("spec: {bastoin: null} # here"):                                                                                                   "did you mean spec.bastion?",
		`I add 1 worker machine to cluster "demo" with:` + docString("spec: {machineTyp: a} # here"):                                                                                   "in StackitMachine: did you mean spec.machineType?",
		`I add a MachineDeployment "a" of 1 worker to cluster "demo" with:` + docString("spec: {imgae: null} # here"):                                                                  "in LinodeMachine: did you mean spec.image?",
		`I roll MachineDeployment "a" to a new template with:` + docString("sepc: null # here"):                                                                                        "did you mean spec?",
		`I patch Cluster "demo" with:` + docString("metadata: {finalisers: null} # here"):                                                                                              "did you mean metadata.finalizers?",
		`a Shoot "a/demo" waiting for the pools "a" with:` + docString("spec: {hibernaton: {enabled: true}} # here"):                                                                   "did you mean spec.hibernation?",
		`a ClusterStack "ferrol" with:` + docString("spec: {noProvidr: null} # here"):                                                                                                  "did you mean spec.noProvider?",
		`an OpenShift cluster "demo" on "AWS" with:` + docString("status: {platformStatsu: null} # here"):                                                                              "did you mean status.platformStatus?",
		`I restore:` + docString("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, dtaa: {}} # here"):                                                                            "did you mean data?",
		`I apply:` + docString("{apiVersion: v1, kind: Secret, metadata: {name: a}}", "---", "---", "apiVersion: v1", "kind: ConfigMap", "metadata: {name: a}", "data: {a: 1} # here"): "data.a in ConfigMap is a string",
	} {
		scenario := parse(t, "* "+step)
		line := scenario.Steps[len(scenario.Steps)-1].Line
		if before, _, marked := strings.Cut(step, "# here"); marked {
			line = scenario.Steps[0].Line + strings.Count(before, "\n")
		}
		var mistake *source.Error
		mistakes := toyEngine.Check(scenario)
		if len(mistakes) != 1 || !errors.As(mistakes[0], &mistake) || mistake.Line != line || !strings.Contains(mistake.Message, want) {
			t.Errorf("%s\ngot %v, want %q at line %d", step, mistakes, want, line)
		}
	}
}

func TestNoTimePassesForAWrongField(t *testing.T) {
	failure := run(t, parse(t, `
		Given a STACKIT cluster "demo"
		Then within 1 hour InfraCluster "demo" satisfies "self.status.raedy"`), 1).Failure
	if failure == nil || failure.At != 0 || !strings.Contains(failure.Message, "test.feature:5: unknown field self.status.raedy") {
		t.Errorf("got %+v, want the mistake at once", failure)
	}
}
