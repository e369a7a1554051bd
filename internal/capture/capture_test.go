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
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/capture"
	"github.com/seatrial/seatrial/internal/harness/feature"
	"github.com/seatrial/seatrial/internal/kits"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var capturer = sync.OnceValue(func() *capture.Capturer {
	c, err := capture.New(kits.All())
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

func kubeadmDump(t testing.TB) string {
	text, err := os.ReadFile("testdata/kubeadm.yaml")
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
	} {
		g.Expect(notes).To(gomega.ContainSubstring(note))
	}
	for _, part := range []string{
		"apiToken: '${CLOUD_TOKEN}'", `offers the region "de-fra-2"`, "id: 70012345", "tried redacted, then Bearer redacted",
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
		strings.Replace(clusterSaying("", ""), `"us-ord"`, "1", 1):       "spec.region",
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

func TestOnlyAScenarioOverTheLimitIsRefused(t *testing.T) {
	g := gomega.NewWithT(t)
	// The survey cannot read this region, so its error shows that the size was let through.
	const unreadable = `{"apiVersion": "infrastructure.cluster.x-k8s.io/v1alpha2", "kind": "LinodeCluster", "metadata": {"name": "a"},
		"spec": {"region": 1, "controlPlaneEndpoint": {"host": %q}}}`
	for length, complaint := range map[int]string{4<<20 - 1000: "not as the API server would send it", 4 << 20: "over the limit of 4 MiB"} {
		_, _, err := scenarioOf(fmt.Sprintf(unreadable, strings.Repeat("x", length)))
		g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring(complaint)))
	}
}

// clusterSaying is a dump with a Secret, and with some text in a condition.
func clusterSaying(message, secret string) string {
	quoted, _ := json.Marshal(message)
	return fmt.Sprintf(`{"apiVersion": "infrastructure.cluster.x-k8s.io/v1alpha2", "kind": "LinodeCluster", "metadata": {"name": "a"},
		"spec": {"region": "us-ord"}, "status": {"conditions": [{"type": "Ready", "status": "False", "reason": "CreateError", "message": %s}]}}
		{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "b"}, "data": {"k": %q}}`, quoted, base64.StdEncoding.EncodeToString([]byte(secret)))
}

var awkward = rapid.Custom(func(t *rapid.T) string {
	piece := rapid.OneOf(rapid.StringN(1, 3, -1), rapid.SampledFrom([]string{
		`"`, `"""`, `\"\"\"`, `\`, "\n", "\r", "\n---\n", "\n\"\"\"\n", "# ", ": ", " ", "\t", "${X}", "{", "]", "no", "Y", "true", "1e3", "010", "0o7", "2025-01-01", "0x1F", "null", "1_0", ".5", "'",
	}))
	return strings.Join(rapid.SliceOfN(piece, 1, 5).Draw(t, "pieces"), "")
})

func TestTextSurvivesTheScenarioUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, message := gomega.NewWithT(t), awkward.Draw(t, "message")
		text, _, err := scenarioOf(clusterSaying(message, ""))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		scenarios, err := feature.Parse("captured", []byte(text))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		first, _, _ := strings.Cut(scenarios[0].Steps[1].DocString.Content, "\n---\n")
		var restored capture.Fields
		g.Expect(yaml.Unmarshal([]byte(first), &restored)).To(gomega.Succeed())
		g.Expect(restored["status"]).To(gomega.HaveKeyWithValue("conditions", gomega.ConsistOf(gomega.HaveKeyWithValue("message", message))))
	})
}

func TestASecretIsRemovedWhereverItIsRepeated(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		token, before, after := rapid.StringMatching(`[A-Za-z0-9_+-]{16,40}`).Draw(t, "token"), awkward.Draw(t, "before"), awkward.Draw(t, "after")
		secret := rapid.SampledFrom([]string{token, token + "\n", "users:\n- user: {token: " + token + "}\n"}).Draw(t, "secret")
		encoded := base64.StdEncoding.EncodeToString([]byte(secret))
		text, notes, err := scenarioOf(clusterSaying(before+token+after+encoded, secret))
		if err != nil || strings.Contains(text+notes, token) || strings.Contains(text+notes, encoded) {
			t.Fatalf("%v\n%s", err, text)
		}
	})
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
