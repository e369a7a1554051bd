package apiserver_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
)

func TestTargetOf(t *testing.T) {
	resource := schema.ParseGroupResource
	for path, want := range map[string]apiserver.Target{
		"/version":                         {},
		"/apis/apps/v1":                    {},
		"/api/v1/namespaces":               {Resource: resource("namespaces"), Version: "v1"},
		"/api/v1/namespaces/a":             {Resource: resource("namespaces"), Version: "v1", Name: "a"},
		"/api/v1/namespaces/a/finalize":    {Resource: resource("namespaces"), Version: "v1", Name: "a", Subresource: "finalize"},
		"/api/v1/namespaces/a/secrets":     {Resource: resource("secrets"), Version: "v1", Namespace: "a"},
		"/apis/x.io/v1/things/b/status":    {Resource: resource("things.x.io"), Version: "v1", Name: "b", Subresource: "status"},
		"/apis/x.io/v1/namespaces/a/ts/b/": {Resource: resource("ts.x.io"), Version: "v1", Namespace: "a", Name: "b"},
	} {
		if got := apiserver.TargetOf(path); got != want {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	}
}
