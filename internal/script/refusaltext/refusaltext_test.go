package refusaltext_test

import (
	"testing"

	"github.com/seatrial/seatrial/internal/script/refusaltext"
)

func TestOnlyReasonsCount(t *testing.T) {
	const message = `Widget.example.com "immutable-one" is invalid: [spec.disk: Invalid value: {"note":"too big","size":9}: must be even, ` +
		`spec.zone: Unsupported value: "mars": supported values: "earth", spec: Invalid value: "map[colour:blue]": needs a size]`
	for text, want := range map[string]bool{
		"must be even": true, "Invalid value": true, "spec.disk": true, "mars": true, "needs a size": true, "size": true,
		`"immutable-one" is invalid`: true, `9}: must`: true,
		"immutable": false, "too big": false, "note": false, "blue": false, "absent": false,
	} {
		if got := refusaltext.Says(message, text); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}

func TestADocumentThatCannotBeReadIsToldApart(t *testing.T) {
	for message, want := range map[string]string{
		` "" is invalid: patch: Invalid value: "map[spec:map[a:b]]": strict decoding error: unknown field "spec.a"`:      `strict decoding error: unknown field "spec.a"`,
		`failed to create typed patch object (default/immutable; /v1, Kind=ConfigMap): .a: field not declared in schema`: ".a: field not declared in schema",
		`ConfigMap "a" is invalid: data: Forbidden: field is immutable`:                                                  "",
	} {
		if got, malformed := refusaltext.Malformed(message); got != want || malformed != (want != "") {
			t.Errorf("%s: got %q", message, got)
		}
	}
}
