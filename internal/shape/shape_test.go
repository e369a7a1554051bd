package shape_test

import (
	"encoding/json"
	"flag"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/shape"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// expect checks documents against a kind. An empty text wants no mistake.
func expect(t *testing.T, s *shape.Shape, wanted map[string]string) {
	t.Helper()
	for text, want := range wanted {
		mistakes := shape.Kind{Name: "Box", Self: s}.Check(parse[map[string]any](t, text)).Mistakes
		if want == "" && len(mistakes) > 0 || want != "" && (len(mistakes) != 1 || !strings.Contains(mistakes[0].Message, want)) {
			t.Errorf("%s\ngot %v, want %q", text, mistakes, want)
		}
	}
}

const boxSchema = `
type: object
properties:
  spec:
    type: object
    required: [region]
    properties:
      region: {type: string, enum: [north, south]}
      size: {type: integer}
      ratio: {type: number}
      surge: {x-kubernetes-int-or-string: true}
      zones: {type: array, items: {type: string}}
      ports: {type: array, items: {type: object, properties: {open: {type: boolean}}}}
      tags: {type: object, additionalProperties: {type: string}}
  status: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {ready: {type: boolean}}}
`

func TestADocumentIsCheckedAgainstASchema(t *testing.T) {
	expect(t, shape.OfSchema(new(parse[apiextensionsv1.JSONSchemaProps](t, boxSchema))), map[string]string{
		`spec: {size: 1, ratio: 1, surge: 1%, zones: [], tags: {any: thing}}`: "",
		`{kind: Box, metadata: {finalizers: null}, spec: {region: null}}`:     "",
		`status: {anything: [{goes: 1}]}`:                                     "",
		`spec: {size: ` + shape.Unknown + `, ` + shape.Unknown + `: 1}`:       "",

		`spec: {regoin: north}`:                   "unknown field spec.regoin in Box: did you mean spec.region?",
		`spec: {Region: north}`:                   "did you mean spec.region?",
		`metadata: {finalisers: null}`:            "did you mean metadata.finalizers?",
		`region: north`:                           "did you mean spec.region?",
		`spec: {x: 1}`:                            "of ports, ratio, region, size, surge, tags, zones",
		`spec: {ports: [{}, {opne: true}]}`:       "unknown field spec.ports[1].opne",
		`spec: {region: nroth}`:                   `is never "nroth": did you mean "north"?`,
		`spec: {size: "1"}`:                       "is an integer, not a string: write the value with no quotes",
		`spec: {size: 1.5}`:                       "is an integer, not a number",
		`spec: {surge: true}`:                     "is a string or a number, not a boolean",
		`spec: {zones: a}`:                        "between [ and ]",
		`spec: {tags: {version: 1.2}}`:            "put the value in quotes",
		`status: {ready: "true"}`:                 "is a boolean, not a string",
		`status: {conditions: [{status: False}]}`: `as in "False"`,
	})
}

func TestNamesThatAnySpellingWouldPassAreListed(t *testing.T) {
	kind := shape.Kind{Self: shape.OfSchema(new(parse[apiextensionsv1.JSONSchemaProps](t, boxSchema)))}
	document := parse[map[string]any](t, `{spec: {size: 1, tags: {a: b}}, status: {ready: true, list: [{c: 1}]}}`)
	var got []string
	for _, path := range kind.Check(document).Undeclared {
		got = append(got, path.String())
		if last := len(path) - 1; !slices.Contains(path[:last].NamesIn(document), path[last]) {
			t.Errorf("%s is not found in its own document", path)
		}
	}
	if want := []string{"spec.tags.a", "status.list", "status.list[*].c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

type Inner struct {
	Shadowed int `json:"name"`
	Promoted bool
}

type part struct {
	Weight float64 `json:"weight"`
	Note   *string `json:"note"`
}

type box struct {
	Inner
	Name    string `json:"name"`
	Count   int64  `json:"count,string"`
	Skipped string `json:"-"`
	Bytes   []byte `json:"bytes,omitempty"`
	Main    *part  `json:"main"`
	Parts   []part `json:"parts"`
}

func TestADocumentIsCheckedAgainstAGoType(t *testing.T) {
	type tree struct {
		box
		Made     time.Time          `json:"made"`
		Surge    intstr.IntOrString `json:"surge"`
		Raw      json.RawMessage    `json:"raw"`
		Children []tree             `json:"children"`
	}
	expect(t, shape.OfType(reflect.TypeFor[tree]()), map[string]string{
		`{name: a, Promoted: true, count: "1", bytes: YQ==, made: x, surge: 1, raw: {a: 1}, children: [{name: b}]}`: "",

		`name: 1`:        "is a string",
		`promoted: true`: "did you mean Promoted?",
		`Skipped: a`:     "unknown field",
		`made: {}`:       "is a string, not an object",
	})
	expect(t, shape.OfInput(reflect.TypeFor[box]()), map[string]string{`promoted: true`: "", `promotd: true`: "did you mean Promoted?"})
}

func TestWhatATypeWritesPassesAndAMisspellingOfItDoesNot(t *testing.T) {
	direct := shape.OfType(reflect.TypeFor[box]())
	throughCRD := shape.OfSchema(new(shape.Complete(apiextensionsv1.JSONSchemaProps{XPreserveUnknownFields: new(true)}, direct)))
	rapid.Check(t, func(t *rapid.T) {
		kind := shape.Kind{Self: rapid.SampledFrom([]*shape.Shape{direct, throughCRD}).Draw(t, "shape")}
		text, err := json.Marshal(rapid.Make[box]().Draw(t, "box"))
		if err != nil {
			t.Skip("JSON has no infinite numbers")
		}
		var document map[string]any
		if err := json.Unmarshal(text, &document); err != nil {
			t.Fatal(err)
		}
		if mistakes := kind.Check(document).Mistakes; len(mistakes) > 0 {
			t.Fatalf("%s: %v", text, mistakes)
		}
		objects := []map[string]any{document}
		parts, _ := document["parts"].([]any)
		for _, item := range parts {
			objects = append(objects, item.(map[string]any))
		}
		fields := rapid.SampledFrom(objects).Draw(t, "object")
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(fields))).Draw(t, "name")
		dropped := rapid.IntRange(0, len(name)-1).Draw(t, "letter")
		fields[name[:dropped]+name[dropped+1:]] = fields[name]
		if mistakes := kind.Check(document).Mistakes; len(mistakes) != 1 || !strings.HasSuffix(mistakes[0].Message, name+"?") {
			t.Fatalf("without letter %d of %s: %v", dropped, name, mistakes)
		}
	})
}

func TestAFilterCannotAskForAValueThatIsLeftOut(t *testing.T) {
	kind := shape.Kind{Self: shape.OfType(reflect.TypeFor[struct {
		Omitted int  `json:"omitted,omitempty"`
		Pointer *int `json:"pointer,omitempty"`
		Written int  `json:"written"`
	}]())}
	document := parse[map[string]any](t, `{omitted: 0, pointer: 0, written: 0}`)
	if mistakes := kind.CheckFilter(document).Mistakes; len(mistakes) != 1 || mistakes[0].Path.String() != "omitted" {
		t.Errorf("as a filter: %v", mistakes)
	}
	if mistakes := kind.Check(document).Mistakes; len(mistakes) > 0 {
		t.Errorf("as a patch: %v", mistakes)
	}
}

func TestShapesAreCombined(t *testing.T) {
	type older struct{ Spec struct{ Old, Both string } }
	type newer struct{ Spec struct{ New, Both int } }
	a, b := shape.OfType(reflect.TypeFor[older]()), shape.OfType(reflect.TypeFor[newer]())
	expect(t, shape.Union(a, b), map[string]string{`Spec: {Old: a, New: 1, Both: 1}`: "", `Spec: {Old: 1}`: "is a string", `Spec: {Other: 1}`: "unknown field"})
	expect(t, a.Fill(b), map[string]string{`Spec: {Old: a, New: 1, Both: a}`: "", `Spec: {Both: 1}`: "is a string"})
	expect(t, a, map[string]string{`Spec: {New: 1}`: "unknown field"})
}
