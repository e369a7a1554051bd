package expression_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/expression"
	"github.com/seatrial/seatrial/internal/shape"
)

type port struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
}

type box struct {
	Spec struct {
		Region    string            `json:"region"`
		Namespace string            `json:"namespace"`
		Ratio     float64           `json:"ratio"`
		Open      bool              `json:"open"`
		Main      port              `json:"main"`
		Ports     []port            `json:"ports"`
		Zones     []string          `json:"zones"`
		Tags      map[string]string `json:"tags"`
		Address   *string           `json:"address"`
		Free      any               `json:"free"`
	} `json:"spec"`
}

var boxKind = shape.Kind{
	Name:     "Box",
	Self:     shape.OfType(reflect.TypeFor[box]()).With("phase", &shape.Shape{Type: shape.String, Enum: []string{"Pending", "Running"}}),
	Attached: shape.OfType(reflect.TypeFor[port]()),
}

// Each is also evaluated, so that the check is seen to accept what works.
func TestSoundExpressionsPassTheCheck(t *testing.T) {
	web := document.Fields{"number": int64(80), "name": "web"}
	subject := expression.Subject{Attached: []document.Fields{web}, Self: document.Fields{"phase": "Running", "spec": document.Fields{
		"region": "north", "namespace": "default", "ratio": int64(1), "open": true, "main": web, "ports": []any{web},
		"zones": []any{"a"}, "tags": document.Fields{"a/b": "c"}, "address": nil, "free": document.Fields{"x": int64(1)},
	}}}
	for _, source := range []string{
		`self.spec.open && self.spec.namespace == 'default'`,
		`self['spec']['region'].startsWith('n')`,
		`self.spec.main.number == 80.0 && self.spec.main.number < 80.5 && self.spec.ratio == 1`,
		`self.spec.main == {'number': 80, 'name': 'web'}`,
		`self.spec.main in self.spec.ports && self.spec.ports[0] == self.spec.main`,
		`size(self.spec.main) == 2 && 'name' in self.spec.main`,
		`self.spec.main.exists(field, dyn(self.spec.main[field]) == 'web')`,
		`self.spec.ports.map(p, p.name) == ['web'] && sets.contains(self.spec.zones, ['a'])`,
		`self.?spec.?ports.orValue([]).all(p, p.?name.orValue('') != '')`,
		`self.spec.?main.orValue({}).number == 80`,
		`self.spec.tags['a/b'] == 'c' && !has(self.spec.tags.other)`,
		`self.spec.address == null && self.spec.free.x == 1`,
		`self.phase != '' && self.phase in ['Running', 'Stopped'] && self.?phase.orValue('none') != 'none'`,
		`attached.exists(a, a.number == 80)`,
	} {
		if mistakes := expression.CheckTest(source, boxKind).Mistakes; len(mistakes) > 0 {
			t.Errorf("%s: %v", source, mistakes)
		}
		test, err := expression.CompileTest(source, expression.Resource)
		if err != nil {
			t.Fatal(err)
		}
		if holds, err := test.Test(subject); !holds {
			t.Errorf("%s gives false: %v", source, err)
		}
	}
}

func TestUnsoundExpressionsFailTheCheck(t *testing.T) {
	const regoin = "unknown field self.spec.regoin in Box: did you mean self.spec.region?"
	for source, want := range map[string]string{
		`self.spec.regoin == 'north'`:                          regoin,
		`!has(self.spec.regoin)`:                               regoin,
		`!self.?spec.?regoin.hasValue()`:                       regoin,
		`self.spec['regoin'] != ''`:                            regoin,
		`self.spec[?'regoin'].orValue('') == ''`:               regoin,
		`!('regoin' in self.spec)`:                             regoin,
		`true || has(self.spec.regoin)`:                        regoin,
		`!has(self.?spec.orValue({}).regoin)`:                  regoin,
		`self.spec != {'regoin': 'north'}`:                     regoin,
		`self.spec.ports.all(p, !has(p.nmae))`:                 "did you mean self.spec.ports[*].name?",
		`self.spec.?ports.orValue([]).all(p, !has(p.nmae))`:    "did you mean self.spec.ports[*].name?",
		`self.spec.ports.filter(p, true).all(p, !has(p.nmae))`: "did you mean self.spec.ports[*].name?",
		`!attached.exists(a, has(a.nmae))`:                     "did you mean attached[*].name?",
		`self.spec.main.number != '80'`:                        "self.spec.main.number in Box is an integer, not a string",
		`self.spec.ratio != '1'`:                               "is a number, not a string",
		`self.spec.open != 'true'`:                             "is a boolean, not a string",
		`self.spec.region > 3`:                                 "self.spec.region in Box is a string",
		`self.spec.region != self.spec.main.number`:            "no matching overload",
		`self.spec.zones != 'a'`:                               "is a list, not a string",
		`!(1 in self.spec.zones)`:                              "is a string, not an integer",
		`!has(self.spec.region.name)`:                          "self.spec.region in Box is a string",
		`!has(self.spec.ports.name)`:                           "self.spec.ports in Box is a list",
		`self.spec.region == null`:                             "use !has()",
		`self.phase != 'Runing'`:                               `did you mean "Running"?`,
		`!(self.phase in ['Pending', 'Runing'])`:               `did you mean "Running"?`,
		`self.spec.region`:                                     "not true or false",
		`self.spec.regoin == ` + shape.Unknown:                 regoin,
		`self.spec.main.number != 'a' + self.spec.region`:      "no matching overload",
	} {
		if mistakes := expression.CheckTest(source, boxKind).Mistakes; len(mistakes) == 0 || !strings.Contains(mistakes[0].Message, want) {
			t.Errorf("%s\ngot %v, want %q", source, mistakes, want)
		}
	}
}

func TestAVariableWithNoValueYetPassesTheCheck(t *testing.T) {
	for _, source := range []string{`self.spec.zones == X`, `self.phase == 'X'`, `self.spec.X == 1`, `self.spec['X'] == 1`, `X > 1 && self.spec.open == X`} {
		if mistakes := expression.CheckTest(strings.ReplaceAll(source, "X", shape.Unknown), boxKind).Mistakes; len(mistakes) > 0 {
			t.Errorf("%s: %v", source, mistakes)
		}
	}
}

func TestNamesThatAnySpellingWouldPassAreListed(t *testing.T) {
	var got []string
	for _, path := range expression.Check(`has(self.spec.tags.a) && 'b' in self.spec.tags && self.spec.tags['c'] == self.spec.free.d.e`, boxKind).Undeclared {
		got = append(got, path.String())
	}
	if want := []string{"spec.tags.a", "spec.tags.b", "spec.tags.c", "spec.free.d", "spec.free.d.e"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
