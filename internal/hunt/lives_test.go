package hunt

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/clouds/modelled"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/kit"
)

func checkout(t *testing.T, files map[string]string) Source {
	t.Helper()
	src, tree := Source{Dir: t.TempDir(), Variables: []string{"CLOUD_TOKEN", "IMAGE_ID"}}, fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(src.Dir, tree); err != nil {
		t.Fatal(err)
	}
	return src
}

var toyExample = example{kinds: []string{"ToyCluster"}, values: map[string]string{"region": "north"}}

func mustTell(t *testing.T, l *life, want string) {
	t.Helper()
	s, err := l.write()
	if text := strings.Join(strings.Fields(explore.Gherkin(s.Scenario, "")), " "); err != nil || !strings.Contains(text, want) {
		t.Errorf("got %s, %v\nwant %s", text, err, want)
	}
}

func TestATemplateGetsTheValuesThatCanBeWorkedOut(t *testing.T) {
	lives := checkout(t, map[string]string{
		"templates/cluster-template.yaml": "kind: Cluster\nname: ${CLUSTER_NAME}\n---\nkind: ToyCluster\nregion: \"${TOY_PLACE}\"\n" +
			"token: ${TOY_TOKEN}\nimage: ${TOY_IMAGE_ID}\nsize: ${SIZE:=small}\nkey: ${SSH_KEY}\n",
	}).templateLives([]example{toyExample})
	mustTell(t, lives[0], "with: | CLUSTER_NAME | demo | | TOY_IMAGE_ID | ${IMAGE_ID} | | TOY_PLACE | north | | TOY_TOKEN | ${CLOUD_TOKEN} | Then")
}

func TestATemplateGetsWhatTheVendorsClientsRead(t *testing.T) {
	scaleway, err := modelled.Load("scaleway")
	if err != nil {
		t.Fatal(err)
	}
	src := checkout(t, map[string]string{
		"templates/cluster-template.yaml": "kind: Cluster\nkey: ${SCW_ACCESS_KEY}\nSCW_SECRET_KEY: ${PASSWORD}\nurl: ${SCW_API_URL}\n",
	})
	src.Environment = EnvironmentOf([]cloud.Definition{*scaleway})
	mustTell(t, src.templateLives(nil)[0], "with: | PASSWORD | ${CLOUD_TOKEN} | | SCW_ACCESS_KEY | SCW00000000000000000 | Then")
}

func TestOnlyWhatMakesAClusterIsALife(t *testing.T) {
	var names []string
	for _, l := range checkout(t, map[string]string{
		"templates/addons/map/kustomization.yaml":   "resources: [map.yaml]",
		"templates/addons/map/map.yaml":             "kind: ClusterResourceSet",
		"templates/addons/patch/kustomization.yaml": "{kind: Component, patches: [{path: patch.yaml}]}",
		"templates/addons/patch/patch.yaml":         "kind: Cluster",
		"templates/addons/loop/kustomization.yaml":  "resources: [../loop]",
		"templates/base/kustomization.yaml":         "resources: [cluster.yaml]",
		"templates/base/cluster.yaml":               "kind: Cluster",
		"templates/broken/kustomization.yaml":       "resources: [missing.yaml]",
		"templates/cluster-template-extras.yaml":    "kind: ConfigMap",
		"templates/full/kustomization.yaml":         "{bases: [../base], resources: [../addons/map]}",
	}).templateLives(nil) {
		names = append(names, strings.TrimPrefix(l.name, "The template templates/"))
	}
	if got := strings.Join(names, " "); got != "base broken full" {
		t.Errorf("got %s", got)
	}
}

func TestASampleIsNoGuess(t *testing.T) {
	sample := kit.Sample{Name: "A toy", Given: []string{"a box", kit.WithDocument("a toy with:", "size: 1")}, Up: `Toy "a" is ready`, Root: `Toy "a"`}
	l := checkout(t, nil).sampleLives(Provider{Samples: []kit.Sample{sample}})[0]
	mustTell(t, l, `Given a box And a toy with: """ size: 1 """ Then within 30 minutes Toy "a" is ready When I delete Toy "a" Then within 30 minutes Toy "a" is gone`)
	if s, _ := l.write(); s.isOwn() {
		t.Error("it would be no finding if it did not come up")
	}
}

func TestASpecNamesTheObjectsThatItNeeds(t *testing.T) {
	for text, want := range map[string]string{
		"{access: [{bucketName: store}]}":   "store",
		"{bucketRef: {name: store}}":        "store",
		"{bucket: store, hostName: other}":  "",
		"{credentialsRef: {name: a-token}}": "",
	} {
		var spec any
		if err := yaml.Unmarshal([]byte(text), &spec); err != nil || nameOf("ToyBucket", spec) != want {
			t.Errorf("%s names %q (%v), want %q", text, nameOf("ToyBucket", spec), err, want)
		}
	}
}

func TestValuesAreLearntFromListsAndNestedFields(t *testing.T) {
	e := example{values: map[string]string{}}
	e.learn(&unstructured.Unstructured{Object: map[string]any{"kind": "ToyCluster", "spec": map[string]any{
		"balancer": map[string]any{"region": "south", "size": "small"}, "keys": []any{"mine"}, "region": "north",
	}}})
	lives := checkout(t, map[string]string{
		"templates/cluster-template.yaml": "kind: Cluster\n---\nkind: ToyCluster\nregion: ${A}\nsize: ${B}\nkeys:\n- ${C}\nkeys: [\"${D}\"]\n",
	}).templateLives([]example{e})
	mustTell(t, lives[0], "| A | north | | B | small | | C | mine | | D | mine |")
}

func TestAKindGetsItsSampleAndWhatItsSchemaRequires(t *testing.T) {
	var p Provider
	for _, kind := range []string{"ToyNetwork", "ToyMachine"} {
		p.CRDs = append(p.CRDs, &crd{})
		text := `spec: {group: toy.test, names: {kind: ` + kind + `}, versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {properties: {
			status: {properties: {ready: {type: boolean}}},
			spec: {type: object, required: [region, mode, size], properties: {region: {type: string}, mode: {type: string, enum: [fast]}, size: {type: integer}}}}}}}]}`
		if err := yaml.Unmarshal([]byte(strings.ReplaceAll(text, "\t", " ")), p.CRDs[len(p.CRDs)-1]); err != nil {
			t.Fatal(err)
		}
	}
	lives := checkout(t, map[string]string{"config/samples/network.yaml": "apiVersion: toy.test/v1\nkind: ToyNetwork\nspec: {size: 7}"}).kindLives(p, toyExample)
	if len(lives) != 1 {
		t.Fatalf("got %d lives", len(lives))
	}
	mustTell(t, lives[0], `kind: ToyNetwork, metadata: {name: demo}, spec: {"mode":"fast","region":"north","size":7}}`)
}
