package apiserver

import (
	"encoding/json"
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Target is what the path of a request to the API server names.
type Target struct {
	// Resource is empty for a path that names none, such as /version.
	Resource    schema.GroupResource
	Version     string
	Namespace   string
	Name        string
	Subresource string
}

// TargetOf reads a request's path.
func TargetOf(path string) (t Target) {
	parts := strings.Split(strings.Trim(path, "/"), "/")
	switch {
	case len(parts) > 2 && parts[0] == "api":
		t.Version, parts = parts[1], parts[2:]
	case len(parts) > 3 && parts[0] == "apis":
		t.Resource.Group, t.Version, parts = parts[1], parts[2], parts[3:]
	default:
		return t
	}
	if len(parts) > 2 && parts[0] == "namespaces" && parts[2] != "status" && parts[2] != "finalize" {
		t.Namespace, parts = parts[1], parts[2:]
	}
	parts = append(parts, "", "")
	t.Resource.Resource, t.Name, t.Subresource = parts[0], parts[1], parts[2]
	return t
}

// NameIn returns the name of the object in some JSON, or nothing.
func NameIn(body []byte) string {
	var named struct{ Metadata struct{ Name string } }
	_ = json.Unmarshal(body, &named) // What cannot be read has no name.
	return named.Metadata.Name
}

// RoundTripper makes a function an http.RoundTripper.
type RoundTripper func(*http.Request) (*http.Response, error)

// RoundTrip calls the function.
func (f RoundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }
