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
	"github.com/seatrial/seatrial/internal/harness/feature"
	"github.com/seatrial/seatrial/internal/harness/featuretest"
	"github.com/seatrial/seatrial/internal/harness/report"
	"github.com/seatrial/seatrial/internal/harness/runner"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/steps"
)

// dumpWorld plays testdata/world.feature, and lists its objects from the API server as kubectl would.
func dumpWorld(t *testing.T, engine *steps.Engine) (objects []unstructured.Unstructured) {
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

// reportedAgain gives steps that show a reason to come from the cloud, and not only from the restored status.
func reportedAgain(object, reason string) string {
	return "When I patch " + object + " with:\n\"\"\"\nstatus: {conditions: null}\n\"\"\"\nAnd the operator restarts\n" +
		"Then " + object + " has condition Ready=False with reason " + reason + "\n"
}

func TestDumpsOfARunningWorldComeBackToLife(t *testing.T) {
	g, engine, folder := gomega.NewWithT(t), steps.NewEngine(steps.Options{Kits: kits.All()}), t.TempDir()
	world := dumpWorld(t, engine)
	const untouched = "And for 11 minutes the cloud has received no writes\n"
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
		g.Expect(notes).NotTo(gomega.ContainElement(gomega.MatchRegexp("Left out|Dropped fields|Skipped")), name)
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

	for path, next := range map[string]string{
		// What another release of Cluster API and of the providers would leave.
		"testdata/kubeadm.yaml": untouched + `When I delete Cluster "prod/shop"
			Then within 5 minutes Cluster "prod/shop" is gone
			And nothing is left in the cloud`,
		"../../docs/examples/shop-dump.yaml": fixInTheManual(g),
	} {
		files, err := capture.Read([]string{path}, nil)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		text, _, err := capturer().Scenario(files)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(os.WriteFile(filepath.Join(folder, filepath.Base(path)+".feature"), []byte(text+next), 0o600)).To(gomega.Succeed())
	}
	featuretest.Run(t, engine, feature.Selection{Paths: []string{folder}}, nil)
}

// fixInTheManual returns the steps with which the manual ends its incident.
func fixInTheManual(g *gomega.WithT) string {
	page, err := os.ReadFile("../../docs/incidents.md")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	fix := regexp.MustCompile(`(?s)    When I patch LinodeFirewall.*?\nEOF`).Find(page)
	g.Expect(fix).NotTo(gomega.BeEmpty())
	return strings.TrimSuffix(string(fix), "EOF")
}
