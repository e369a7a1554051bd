package hunt

import (
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/profile"
)

// EnvironmentOf returns the Source.Environment of some clouds. Templates often take their credentials from
// the variables that the vendor's own tools read. Endpoints are left out, since a step cannot write them.
func EnvironmentOf(clouds []cloud.Definition) map[string]string {
	const url = "http://127.0.0.1:1"
	scratch := fakecloud.New(fakecloud.Options{})
	defer scratch.Close()
	environment := map[string]string{}
	for _, definition := range clouds {
		fake := definition.New(scratch)
		if fake.ClientVariables == nil {
			continue
		}
		variables := fake.ClientVariables(url)
		for name, value := range variables {
			switch {
			case value == "" || strings.HasPrefix(value, url):
			case value == variables["SEATRIAL_"+profile.CloudToken]:
				environment[name] = "${" + profile.CloudToken + "}"
			default:
				environment[name] = value
			}
		}
	}
	return environment
}
