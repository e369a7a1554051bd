package capture_test

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/capture"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/featuretest"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/report"
	"github.com/seatrial/seatrial/internal/runner"
)

// dumpWorld plays testdata/world.feature, and lists its objects from the API server as kubectl would.
func dumpWorld(t *testing.T, engine *engine.Engine) (objects []unstructured.Unstructured) {
	g := gomega.NewWithT(t)
	scenarios, err := feature.Load(feature.Selection{Paths: []string{"testdata/world.feature"}})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	// With the scenarios' own seed, their clouds would make up the very IDs that the dump has.
	session, err := engine.Open(t.Context(), scenarios[0], runner.Settings{Seed: 7}, func(f *runner.Failure) { t.Error(report.Evidence(f)) })
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defer session.Close()
	for _, step := range scenarios[0].Steps {
		g.Expect(session.Do(step)).To(gomega.BeNil(), step.Text)
	}
	config, err := clientcmd.BuildConfigFromFlags("", session.Kubeconfig)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	config.QPS = -1
	for groupVersion, resources := range map[string]string{
		"v1":                       "secrets configmaps",
		"cluster.x-k8s.io/v1beta2": "clusters machines machinesets machinedeployments",
		"infrastructure.cluster.x-k8s.io/v1alpha1": "stackitclusters stackitmachines stackitmachinetemplates",
		"infrastructure.cluster.x-k8s.io/v1alpha2": "linodeclusters linodemachines linodevpcs linodefirewalls",
	} {
		for resource := range strings.FieldsSeq(resources) {
			version, _ := schema.ParseGroupVersion(groupVersion)
			list, err := dynamic.NewForConfigOrDie(config).Resource(version.WithResource(resource)).List(t.Context(), metav1.ListOptions{})
			g.Expect(err).NotTo(gomega.HaveOccurred())
			objects = append(objects, list.Items...)
		}
	}
	return objects
}

func asList(marshal func(any) ([]byte, error)) func([]unstructured.Unstructured) []capture.File {
	return func(objects []unstructured.Unstructured) []capture.File {
		text, _ := marshal(&unstructured.UnstructuredList{Object: capture.Fields{"apiVersion": "v1", "kind": "List"}, Items: objects})
		return []capture.File{{Path: "dump", Content: text}}
	}
}

// asMoved saves objects as clusterctl move --to-directory does: paused, as JSON, each in a file.
func asMoved(objects []unstructured.Unstructured) (files []capture.File) {
	for _, o := range objects {
		if o = *o.DeepCopy(); o.GetKind() == "Cluster" {
			_ = unstructured.SetNestedField(o.Object, true, "spec", "paused")
		}
		text, _ := o.MarshalJSON()
		files = append(files, capture.File{Path: o.GetKind() + "_" + o.GetNamespace() + "_" + o.GetName() + ".yaml", Content: text})
	}
	return files
}

func infrastructureOnly(objects []unstructured.Unstructured) []capture.File {
	return asList(yaml.Marshal)(slices.DeleteFunc(objects, func(o unstructured.Unstructured) bool { return !strings.HasPrefix(o.GetKind(), "Stackit") }))
}

// without saves all but the objects of one kind.
func without(kind string) func([]unstructured.Unstructured) []capture.File {
	return func(objects []unstructured.Unstructured) []capture.File {
		return asList(yaml.Marshal)(slices.DeleteFunc(objects, func(o unstructured.Unstructured) bool { return o.GetKind() == kind }))
	}
}

// reportedAgain gives steps that show a reason to come from the cloud, and not only from the restored status.
func reportedAgain(object, reason string) string {
	return "When I patch " + object + " with:\n\"\"\"\nstatus: {conditions: null}\n\"\"\"\nAnd the operator restarts\n" +
		"Then " + object + " has condition Ready=False with reason " + reason + "\n"
}

// expectedNote matches all that capture may say of testdata/world.feature. If a controller comes to write a field, a label or
// an annotation that the allow-list lacks, its note does not match.
var expectedNote = regexp.MustCompile(`^(` + strings.Join([]string{
	`(Made up|Named but not in the dump|Unpaused|Left with credentials|Copied from its MachineDeployment|Dropped references to owners).*`,
	`(Had a Node and starts without one|Has an instance outside any VPC|Had sent a create|Set to the time).*`,
	`Dropped text [^:]*: (spec.rootPass of LinodeMachine, )?the messages of conditions`,
	`Replaced by [^:]*: ((\w+.tags of LinodeMachine|status.bastion.cloudInitHash of StackitCluster|the label \S+/(deployment|set)-name)(, )?)+`,
}, "|") + `)$`)

func TestDumpsOfARunningWorldComeBackToLife(t *testing.T) {
	g, engine, folder := gomega.NewWithT(t), engine.New(engine.Options{Subject: kits.Subject()}), t.TempDir()
	world := dumpWorld(t, engine)
	for name, c := range map[string]struct {
		namespace string
		save      func([]unstructured.Unstructured) []capture.File
		// next shows that the cloud was rebuilt as the operator left it.
		next string
	}{
		"stackit": {"stackit", asList(yaml.Marshal), untouched + `And the cloud has 3 servers
			When I delete Cluster "stackit/demo"
			Then within 5 minutes nothing is left in the cloud`},
		"infrastructure": {"stackit", infrastructureOnly, untouched + `And Machine "stackit/demo-cp-0" satisfies "self.status.phase == 'Running'"`},
		"linode": {"linode", asMoved, `And the cloud has received at most 1 "update firewall" call
			And I clear the call log
			` + untouched + `And the cloud has received no "create *" calls
			And the cloud has 2 load balancer targets
			When I delete Cluster "linode/demo"
			Then within 5 minutes nothing is left in the cloud`},
		"no-machine-set": {"stackit", without("MachineSet"), untouched + `And the cloud has 3 servers
			When I patch MachineDeployment "stackit/workers" with:
			"""
			spec: {replicas: 0}
			"""
			Then within 5 minutes the cloud has 2 servers`},
		"no-stackit-cluster": {"stackit", without("StackitCluster"), `And the cloud has 1 server for StackitMachine "stackit/demo-cp-0"
			And the cloud has 2 servers`},
		"no-linode-cluster": {"linode", without("LinodeCluster"), `And the cloud has 1 server for LinodeMachine "linode/demo-cp-0"
			When I delete Machine "linode/demo-cp-0"
			Then within 5 minutes the cloud has 0 servers`},
		"nodes": {"nodes", asList(yaml.Marshal), untouched + `And cluster "nodes/mixed" has 2 nodes
			And Machine "nodes/mixed-worker-0" satisfies "self.status.phase == 'Provisioned' && !has(self.status.nodeRef)"
			And Machine "nodes/mixed-worker-1" has condition NodeReady=False
			When the node of Machine "nodes/mixed-worker-0" joins
			Then Machine "nodes/mixed-worker-0" is ready`},
		"dns": {"dns", asList(json.Marshal), untouched + `And the cloud has 3 DNS records`},
		"broken": {"broken", asList(yaml.Marshal), reportedAgain(`StackitCluster "broken/lost"`, "LoadBalancerLost") +
			reportedAgain(`StackitCluster "broken/revoked"`, "CredentialsInvalid") +
			reportedAgain(`StackitMachine "broken/lost-worker-0"`, "InstanceNotFound") +
			reportedAgain(`StackitMachine "broken/lost-worker-1"`, "InstanceFailed") +
			reportedAgain(`LinodeMachine "broken/down-worker-0"`, "NotFound") +
			reportedAgain(`LinodeMachine "broken/down-worker-1"`, "offline") + `
			And Secret "broken/secretless-credentials" does not exist`},
		"deleting": {"deleting", asList(yaml.Marshal), `Then the cloud has 1 load balancer
			And within 1 minute Cluster "deleting/old" is gone
			And nothing is left in the cloud`},
		"starting": {"starting", asList(yaml.Marshal), `Then StackitCluster "starting/new" is not ready
			And StackitMachine "starting/young-worker-0" is not ready
			And LinodeMachine "starting/fresh-worker-0" is not ready
			And within 2 minutes StackitMachine "starting/young-worker-0" is ready
			And within 1 minute LinodeMachine "starting/fresh-worker-0" is ready
			And StackitCluster "starting/new" is ready
			And the cloud has received no "create *" calls`},
	} {
		objects := slices.DeleteFunc(slices.Clone(world), func(o unstructured.Unstructured) bool { return o.GetNamespace() != c.namespace })
		text, notes, err := capturer().Scenario(c.save(objects))
		g.Expect(err).NotTo(gomega.HaveOccurred(), name)
		for _, note := range notes {
			if !expectedNote.MatchString(note) {
				t.Errorf("%s: the dump of our own controllers' objects lost something: %s", name, note)
			}
		}
		g.Expect(text).NotTo(gomega.ContainSubstring("correct-horse-battery"))
		for _, o := range objects {
			entries, _, _ := unstructured.NestedStringMap(o.Object, "data")
			for _, encoded := range entries {
				if value, err := base64.StdEncoding.DecodeString(encoded); err == nil {
					g.Expect(text).NotTo(gomega.Or(gomega.ContainSubstring(encoded), gomega.ContainSubstring(string(value))))
				}
			}
		}
		g.Expect(os.WriteFile(filepath.Join(folder, name+".feature"), []byte(text+c.next), 0o600)).To(gomega.Succeed())
	}

	for name, c := range writtenDumps(t) {
		text, _, err := scenarioOf(c.dump)
		g.Expect(err).NotTo(gomega.HaveOccurred(), name)
		g.Expect(os.WriteFile(filepath.Join(folder, name+".feature"), []byte(text+c.next), 0o600)).To(gomega.Succeed())
	}
	featuretest.Run(t, engine, feature.Selection{Paths: []string{folder}}, nil)
}
