package document_test

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/internal/script/document"
)

func variables(values document.Fields) document.Variables {
	return func(name string) (any, bool) { value, known := values[name]; return value, known }
}

func fields(t *testing.T, text string) document.Fields {
	t.Helper()
	documents, err := document.Parse(text, variables(nil))
	if err != nil {
		t.Fatal(err)
	}
	return documents[0]
}

func TestVariablesKeepTheirType(t *testing.T) {
	documents, err := document.Parse(`{id: ${n}, label: "${n}", digits: ${s}, list: ${l}, other: ${HOME}, "${s}": a-${s}}`,
		variables(document.Fields{"n": int64(7), "s": "12", "l": []any{true}}))
	want := document.Fields{"id": int64(7), "label": "7", "digits": "12", "list": []any{true}, "other": "${HOME}", "12": "a-12"}
	if err != nil || !reflect.DeepEqual(documents[0], want) {
		t.Errorf("got %v, %v", documents, err)
	}
}

func TestAStringVariableCannotBreakTheYAML(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.String().Draw(t, "value")
		documents, err := document.Parse("plain: ${v}\nsingle: '${v}'\ndouble: \"${v}\"\nblock: |-\n  ${v}", variables(document.Fields{"v": value}))
		want := document.Fields{"plain": value, "single": value, "double": value, "block": value}
		if err != nil || !reflect.DeepEqual(documents[0], want) {
			t.Fatalf("got %v, %v", documents, err)
		}
	})
}

func TestAMistakeInALaterDocumentHasItsOwnLine(t *testing.T) {
	_, err := document.Parse("# top\n---\na: 1\n--- # next\nb: 1\nc: d: e", variables(nil))
	if mistake := (*document.Error)(nil); !errors.As(err, &mistake) || mistake.Line != 6 {
		t.Errorf("got %#v, want line 6", err)
	}
}

func TestContain(t *testing.T) {
	for _, test := range []struct {
		wanted, actual string
		want           bool
	}{
		{`a: 1`, `{a: 1.0, b: 2}`, true},
		{`a: 1`, `a: "1"`, false},
		{`a: false`, `b: 1`, false},
		{`a: null`, `b: 1`, true},
		{`a: null`, `a: 0`, false},
		{`a: {}`, `b: 1`, false},
		{`a: []`, `b: 1`, true},
		{`a: []`, `a: [1]`, false},
		{`a: []`, `a: text`, false},
		{`a: [2, 1]`, `a: [1, 2, 3]`, true},
		{`a: [1, 1]`, `a: [1, 2]`, false},
		{`a: [{x: 1}, {x: 1, z: 2}]`, `a: [{x: 1, z: 2}, {x: 1}]`, true},
	} {
		if got, err := document.Contain(fields(t, test.wanted)).Match(fields(t, test.actual)); err != nil || got != test.want {
			t.Errorf("%s in %s: got %v, %v", test.wanted, test.actual, got, err)
		}
	}
}

func anyValue(depth int) *rapid.Generator[any] {
	scalar := rapid.SampledFrom([]any{int64(0), int64(1), "a", true})
	if depth == 0 {
		return scalar
	}
	return rapid.OneOf(scalar, rapid.SliceOfN(anyValue(depth-1), 0, 4).AsAny(),
		rapid.MapOf(rapid.SampledFrom([]string{"x", "y", "z"}), anyValue(depth-1)).AsAny())
}

// prune returns a value with some fields and items left out, and its lists shuffled.
func prune(t *rapid.T, value any) any {
	switch v := value.(type) {
	case document.Fields:
		pruned := document.Fields{}
		for _, name := range slices.Sorted(maps.Keys(v)) {
			if rapid.Bool().Draw(t, "keep") {
				pruned[name] = prune(t, v[name])
			}
		}
		return pruned
	case []any:
		pruned := []any{}
		for n, item := range rapid.Permutation(v).Draw(t, "order") {
			if n == 0 || rapid.Bool().Draw(t, "keep") {
				pruned = append(pruned, prune(t, item))
			}
		}
		return pruned
	}
	return value
}

func TestAnObjectContainsItsPartsAndNoMore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOfN(anyValue(2), 1, 5).Draw(t, "items")
		actual := document.Fields{"items": items}
		if part := prune(t, actual).(document.Fields); !matches(part, actual) {
			t.Fatalf("it does not contain %v", part)
		}
		if more := (document.Fields{"items": append(slices.Clone(items), items[0])}); matches(more, actual) {
			t.Fatalf("it contains %v", more)
		}
	})
}

func matches(wanted, actual document.Fields) bool {
	matched, _ := document.Contain(wanted).Match(actual)
	return matched
}
