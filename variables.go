package seatrial

import (
	"encoding/json"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/script/document"
)

// VariableSource is a Fake that has values which only it knows, such as the ID of its project. Scenarios
// write them as ${NAME}, and so can the strings in the objects that Operator.Cluster and Operator.Machine return.
type VariableSource interface {
	Fake
	// Variables returns a function for each name. It is called only once the name is used.
	Variables() map[string]func() string
}

// withVariables fills in a fake's variables wherever a fixture's strings name them.
func withVariables(fixture client.Object, fake cloud.Fake) client.Object {
	variables := document.Variables(func(name string) (any, bool) {
		value, known := fake.Variables[name]
		if !known {
			return nil, false
		}
		return value(), true
	})
	// A fixture that is not JSON stays as it is, and the client says why when the step creates it.
	written, err := json.Marshal(fixture)
	if err != nil {
		return fixture
	}
	filled := variables.Expand(string(written), insideJSONString)
	if filled == string(written) {
		return fixture
	}
	result := fixture.DeepCopyObject().(client.Object)
	if json.Unmarshal([]byte(filled), result) != nil {
		return fixture
	}
	return result
}

func insideJSONString(text string) string {
	quoted, _ := json.Marshal(text) // A string always marshals.
	return strings.TrimSuffix(string(quoted[1:]), `"`)
}
