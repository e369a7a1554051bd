package linode

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	fake "github.com/seatrial/seatrial/fakecloud/linode"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud/ownership"
)

func TestCallsAreTiedToObjectsByLinodesOwnConventions(t *testing.T) {
	var evidence ownership.Evidence
	for kind, name := range map[string]string{"LinodeCluster": "demo", "LinodeVPC": "demo", "LinodeMachine": "worker"} {
		o := &unstructured.Unstructured{}
		o.SetKind(kind)
		o.SetName(name)
		evidence.Objects = append(evidence.Objects, o)
	}
	var subject object.Key
	cloud := fakecloud.NewHarness(fakecloud.Options{}, fakecloud.HarnessOptions{CallerOf: func(r *fakecloud.Request) fakecloud.Caller {
		subject, _ = evidence.Subject(r)
		return fakecloud.Caller{}
	}})
	api := fake.New(cloud.Cloud)
	for _, c := range []struct{ method, path, body, filter, want string }{
		{http.MethodGet, "/v4/linode/instances", "", `{"label": "worker"}`, "LinodeMachine"},
		{http.MethodGet, "/v4/linode/instances", "", "", ""},
		{http.MethodPost, "/v4/vpcs", `{"label": "demo"}`, "", "LinodeVPC"},
		{http.MethodPost, "/v4/nodebalancers", `{"label": "demo"}`, "", "LinodeCluster"},
	} {
		request := httptest.NewRequest(c.method, c.path, strings.NewReader(c.body))
		request.Header.Set("X-Filter", c.filter)
		api.Handler().ServeHTTP(httptest.NewRecorder(), request)
		if subject.Kind != c.want {
			t.Errorf("%+v is for a %q", c, subject.Kind)
		}
	}
}
