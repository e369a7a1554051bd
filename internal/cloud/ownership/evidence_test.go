package ownership

import (
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/stored"
)

func parse(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	o := &unstructured.Unstructured{}
	asJSON, err := yaml.YAMLToJSON([]byte(text))
	if err == nil {
		err = o.UnmarshalJSON(asJSON)
	}
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func evidence(t *testing.T) Evidence {
	e := Evidence{Creator: func(r fakecloud.Resource) (object.Key, bool) {
		return object.Key{Kind: r.MadeFor.Kind, Namespace: r.MadeFor.Namespace, Name: r.MadeFor.Name}, r.MadeFor.Name != ""
	}}
	for _, text := range []string{
		`{kind: XCluster, metadata: {namespace: one, name: demo, uid: uid-1}, spec: {id: 11}}`,
		`{kind: XCluster, metadata: {namespace: two, name: demo, uid: uid-2, deletionTimestamp: "2025-01-01T00:00:00Z"}, spec: {id: 11, zone: 33}}`,
		`{kind: XNetwork, metadata: {namespace: one, name: demo}}`,
		`{kind: XMachine, metadata: {namespace: one, name: m-1}}`,
		`{kind: XMachine, metadata: {namespace: one, name: m-10}}`,
	} {
		e.Objects = append(e.Objects, parse(t, text))
	}
	cluster, stray := fakecloud.Caller{Kind: "XCluster", Namespace: "one", Name: "demo"}, fakecloud.Ref{Kind: fakecloud.LoadBalancer, ID: "44"}
	e.Resources = []fakecloud.Resource{
		{Ref: fakecloud.Ref{Kind: fakecloud.LoadBalancer, ID: "11"}, Origin: fakecloud.ByCall, MadeFor: cluster},
		{Ref: fakecloud.Ref{Kind: fakecloud.Server, ID: "22"}, Origin: fakecloud.ByCall, MadeFor: cluster},
		{Ref: fakecloud.Ref{Kind: fakecloud.DNSZone, ID: "33"}, Origin: fakecloud.BySomeone},
		{Ref: stray, Origin: fakecloud.ByCall},
		{Ref: fakecloud.Ref{Kind: fakecloud.LoadBalancerPort, ID: "55"}, Origin: fakecloud.ByCall, Parent: stray},
	}
	return e
}

func TestSubject(t *testing.T) {
	for _, c := range []struct {
		verb             fakecloud.Verb
		kind             fakecloud.Kind
		path, body, want string
	}{
		{fakecloud.Create, fakecloud.LoadBalancer, "/lbs", `{"label": "demo", "tags": ["uid-2"]}`, `XCluster "two/demo"`},
		{fakecloud.Create, fakecloud.LoadBalancer, "/lbs", `{"tags": ["owner:one/demo"]}`, `XCluster "one/demo"`},
		{fakecloud.Create, fakecloud.LoadBalancer, "/lbs", `{"label": "demo"}`, ""},
		{fakecloud.Create, fakecloud.LoadBalancer, "/lbs", `{"label": "demolition", "m-1": "a key"}`, ""},
		{fakecloud.Create, fakecloud.Network, "/vpcs", `{"label": "demo-3f9a"}`, `XNetwork "one/demo"`},
		{fakecloud.Create, fakecloud.Server, "/servers", `{"label": "m-1", "tags": ["demo", "uid-1"]}`, `XMachine "one/m-1"`},
		{fakecloud.Create, fakecloud.Server, "/servers", `{"label": "m-10"}`, `XMachine "one/m-10"`},
		{fakecloud.List, fakecloud.Server, "/servers?label_selector=machine%3Dm-10", "", `XMachine "one/m-10"`},
		{fakecloud.Create, fakecloud.LoadBalancerTarget, "/lbs/11/targets", `{"label": "m-1"}`, `XCluster "one/demo"`},
		{fakecloud.Delete, fakecloud.LoadBalancer, "/lbs/11", "", `XCluster "two/demo"`},
		{fakecloud.Delete, fakecloud.Server, "/servers/22", "", `XCluster "one/demo"`},
		{fakecloud.List, fakecloud.DNSRecord, "/zones/33/records", "", `XCluster "two/demo"`},
	} {
		request := &fakecloud.Request{Request: httptest.NewRequest("", c.path, nil), Payload: []byte(c.body), Verb: c.verb, Kind: c.kind}
		if key, found := evidence(t).Subject(request); found != (c.want != "") || found && key.String() != c.want {
			t.Errorf("%s %s %s is for %s (found: %t), want %q", c.verb, c.path, c.body, key, found, c.want)
		}
	}
}

func TestClaimed(t *testing.T) {
	for written, want := range map[string]string{
		`{kind: XMachine, spec: {providerID: "x://22"}}`:  "22",
		`{kind: XMachine, spec: {providerID: "x://122"}}`: "",
		`{kind: XNetwork, status: {servers: [22]}}`:       "",
		`{kind: XCluster, spec: {id: 11, zone: 33}}`:      "",
		`{kind: XCluster, status: {id: "44"}}`:            "44 55",
	} {
		o := parse(t, written)
		var ids []string
		for _, ref := range evidence(t).Claimed(stored.Change{Key: object.KeyOf(o), New: o}) {
			ids = append(ids, ref.ID)
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("%s claims %q, want %q", written, got, want)
		}
		if again := evidence(t).Claimed(stored.Change{Key: object.KeyOf(o), Old: o, New: o}); again != nil {
			t.Errorf("%s claims %v with a write that stored nothing new", written, again)
		}
	}
}
