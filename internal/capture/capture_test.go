package capture_test

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/capture"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kits"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var capturer = sync.OnceValue(func() *capture.Capturer {
	c, err := capture.New(kits.Subject(), kits.Inferrers(), kits.AllowList())
	if err != nil {
		panic(err)
	}
	return c
})

func scenarioOf(dumps ...string) (text, notes string, err error) {
	var files []capture.File
	for _, dump := range dumps {
		files = append(files, capture.File{Path: "dump", Content: []byte(dump)})
	}
	text, list, err := capturer().Scenario(files)
	return text, strings.Join(list, "\n"), err
}

func kubeadmDump(t testing.TB) string { return dumpIn(t, "testdata/kubeadm.yaml") }

func dumpIn(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestWhatCannotBeRestoredIsListedAndNoSecretIsKept(t *testing.T) {
	g := gomega.NewWithT(t)
	text, notes, err := scenarioOf(kubeadmDump(t))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(text + notes).NotTo(gomega.MatchRegexp("hunter2|aHVudGVyMi|uid|resourceVersion|2026"))
	for _, note := range []string{
		"unknown kind Pod (v1): manager", "unknown kind KubeadmControlPlane", "spec.network.futureField", `Secret "prod/shop-x7k2p"`,
		"spec.rootPass of LinodeMachine", "the messages of conditions", "Dropped labels: token-id", "kubectl.kubernetes.io/last-applied-configuration",
		`Became of the type Opaque: Secret "prod/registry"`,
	} {
		g.Expect(notes).To(gomega.ContainSubstring(note))
	}
	for _, part := range []string{
		"apiToken: '${CLOUD_TOKEN}'", `offers the region "de-fra-2"`, "id: 70012345",
		`LinodeMachine "prod/shop-x7k2p" has condition Audited=False with reason Refused`,
	} {
		g.Expect(text).To(gomega.ContainSubstring(part))
	}
}

func TestEveryFormOfADumpGivesTheSameScenario(t *testing.T) {
	clean := kubeadmDump(t)
	documents := strings.Split(clean, "\n---\n")
	var objects []string
	for _, document := range documents {
		object, _ := yaml.YAMLToJSON([]byte(document))
		objects = append(objects, string(object))
	}
	list := `{"apiVersion": "v1", "kind": "List", "items": [` + strings.Join(objects, ",\n\t") + "]}"
	yamlList, _ := yaml.JSONToYAML([]byte(list))
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	want, _, _ := scenarioOf(clean)
	for name, dumps := range map[string][]string{
		"several files": append(documents, "", "apiVersion: v1\nkind: List\nitems: []\n"),
		"a JSON list":   {"\ufeff" + list},
		"a JSON array":  {"[" + strings.Join(objects, ",") + "]"},
		"appended JSON": {strings.Join(objects, "\n")},
		"a YAML list":   {"---\n" + string(yamlList) + "---\n"},
		"CRLF":          {windows},
		"UTF-16":        {powerShell},
	} {
		if got, _, err := scenarioOf(dumps...); got != want || err != nil {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestABadDumpIsRefusedWithoutBeingQuoted(t *testing.T) {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
	for dump, want := range map[string]string{
		"":                                          "no object that a scenario can restore",
		"NAME PHASE\nhunter2 Provisioned\n":         "dump:1: this is not a Kubernetes object",
		secret + secret:                             "dump:4: this key appears twice",
		secret + "data:\n\tk: hunter2\n":            "dump:5: bad YAML: it is indented with a tab",
		secret + "data: *hunter2\n":                 "this is not YAML or JSON",
		secret + "data: !!int hunter2\n":            "this is not YAML or JSON",
		secret + "---\nitems:\n- {a: b}\n":          "dump:5: this document, or an item in it, has no kind",
		secret + "data: {k: \"\xff\"}\n":            "dump:4: this is not UTF-8",
		strings.Replace(secret, "a}", `"a\"b"}`, 1): "that Kubernetes does not allow",
		`{"apiVersion": "v1", "kind": "Secret", "data": {"k": "hunter2"`: "this is not YAML or JSON",
	} {
		if _, _, err := scenarioOf(dump); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%q gave %v, want %q", dump, err, want)
		}
	}
}

func TestReadTakesFoldersAndStopsAtTheLimit(t *testing.T) {
	g, folder := gomega.NewWithT(t), t.TempDir()
	for _, name := range []string{"a.yaml", "deeper/b.JSON", "notes.txt", ".git/c.yaml"} {
		g.Expect(os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700)).To(gomega.Succeed())
		g.Expect(os.WriteFile(filepath.Join(folder, name), []byte(name), 0o600)).To(gomega.Succeed())
	}
	has := func(content string) gomega.OmegaMatcher { return gomega.HaveField("Content", []byte(content)) }
	g.Expect(capture.Read([]string{folder, "-"}, strings.NewReader("piped"))).To(gomega.HaveExactElements(has("a.yaml"), has("deeper/b.JSON"), has("piped")))
	g.Expect(capture.Read([]string{folder, "-"}, strings.NewReader(strings.Repeat(" ", capture.MaxBytes)))).Error().
		To(gomega.MatchError(gomega.ContainSubstring("over the limit of 32 MiB")))
}

func TestTheOutputOfDescribeIsNamed(t *testing.T) {
	const head = "Name:         shop-0\nNamespace:    prod\nLabels:       <none>\n"
	const conditions = "Status:\n  Conditions:\n    Status:  False\n    Type:    Paused\n    Status:  True\n    Type:    Ready\nEvents:  <none>\n"
	for dump, line := range map[string]int{
		head + conditions:                                                         1,
		"# From the ticket.\n" + head + conditions:                                2,
		strings.ReplaceAll("\ufeff"+head+conditions, "\n", "\r\n"):                1,
		head + "Annotations:  a: hunter2\n              b: c\n":                   1,
		head + "API Version:  cluster.x-k8s.io/v1beta2\nKind:         Machine\n":  1,
		head + "\nType:  Opaque\n\nData\n====\ntoken:  hunter2\n":                 1,
		"Name:    node-1\nRoles:   control-plane\n":                               1,
		"$ kubectl describe machine shop-0\n" + head + conditions + "\n\n" + head: 2,
	} {
		want := fmt.Sprintf("dump:%d: this is the output of kubectl describe, which cannot be read: dump with kubectl get -o yaml", line)
		if _, _, err := scenarioOf(dump); err == nil || err.Error() != want {
			t.Errorf("%q gave %v, want %q", dump, err, want)
		}
	}
	quoting := "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  report: |\n    Name:  a\n    Namespace:  b\n"
	if _, _, err := scenarioOf(quoting); err != nil {
		t.Errorf("a dump that only quotes such output gave %v", err)
	}
}

func TestOnlyAScenarioOverTheLimitIsRefused(t *testing.T) {
	g := gomega.NewWithT(t)
	// Each takes a little under 1 KiB of the scenario.
	configMaps := func(count int) string {
		var dump strings.Builder
		long := strings.Repeat("x", 240)
		for n := range count {
			fmt.Fprintf(&dump, `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "%[1]s-%[2]d", "labels": {"cluster.x-k8s.io/cluster-name": %[1]q},
				"annotations": {"cluster.x-k8s.io/cloned-from-name": %[1]q}}}`, long, n)
		}
		return dump.String()
	}
	text, _, err := scenarioOf(configMaps(4000))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(len(text)).To(gomega.BeNumerically(">", 7<<19))
	_, _, err = scenarioOf(configMaps(4600))
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("over the limit of 4 MiB")))
}

// clusterSaying is a dump with a Secret, and with some text in a condition.
func clusterSaying(message, secret string) string {
	quoted, _ := json.Marshal(message)
	return fmt.Sprintf(`{"apiVersion": "infrastructure.cluster.x-k8s.io/v1alpha2", "kind": "LinodeCluster", "metadata": {"name": "a"},
		"spec": {"region": "us-ord"}, "status": {"conditions": [{"type": "Ready", "status": "False", "reason": "CreateError", "message": %s}]}}
		{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "b"}, "data": {"k": %q}}`, quoted, base64.StdEncoding.EncodeToString([]byte(secret)))
}

// FuzzScenario holds that no dump makes a panic, and that whatever is written is one scenario.
func FuzzScenario(f *testing.F) {
	f.Add(kubeadmDump(f))
	f.Add(clusterSaying("the Secret default/b does not exist", "hunter2"))
	for document := range strings.SplitSeq(kubeadmDump(f), "\n---\n") {
		f.Add(document)
	}
	f.Add("apiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineSet\nmetadata: {name: a, ownerReferences: [1]}\nspec: 1\nstatus: {conditions: [1]}\n")
	f.Fuzz(func(t *testing.T, dump string) {
		if text, _, err := scenarioOf(dump); err == nil {
			if scenarios, err := feature.Parse("captured", []byte(text)); err != nil || len(scenarios) != 1 {
				t.Fatalf("%v\n%s", err, text)
			}
		}
	})
}

// manyMachines is a dump of one cluster whose machines all share a firewall and a subnet.
func manyMachines(t testing.TB, count int) string {
	documents := strings.Split(kubeadmDump(t), "\n---\n")
	dump := []string{documents[0], documents[1]}
	for n := range count {
		unique := strings.NewReplacer("x7k2p", fmt.Sprint(n), "70012345", fmt.Sprint(70000000+n))
		dump = append(dump, unique.Replace(documents[3]), unique.Replace(documents[4]))
	}
	return strings.Join(dump, "\n---\n")
}

func BenchmarkScenario(b *testing.B) {
	for _, size := range []struct {
		machines int
		refused  bool
	}{{100, false}, {1000, false}, {5000, true}} {
		dump := manyMachines(b, size.machines)
		b.Run(fmt.Sprint(size.machines, " machines"), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := scenarioOf(dump); (err != nil) != size.refused {
					b.Fatalf("the error is %v", err)
				}
			}
		})
	}
}
