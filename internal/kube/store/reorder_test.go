package store_test

import (
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/store"
)

func TestANewOrderOfManagersIsStoredButWakesNobody(t *testing.T) {
	const (
		a      = `{manager: a, operation: Apply, time: "2026-01-01T00:00:00Z", fieldsV1: {"f:size": {}}}`
		b      = `{manager: b, operation: Apply, time: "2026-01-01T00:00:00Z", fieldsV1: {"f:size": {}}}`
		laterA = `{manager: a, operation: Apply, time: "2026-01-01T00:00:01Z", fieldsV1: {"f:size": {}}}`
		widerA = `{manager: a, operation: Apply, time: "2026-01-01T00:00:01Z", fieldsV1: {"f:size": {}, "f:age": {}}}`
	)
	for _, test := range []struct {
		name, size, labels, managers string
		woken                        int
	}{
		{"a new order alone", "1", "{}", b + "," + laterA, 0},
		{"and a new value", "2", "{}", b + "," + laterA, 1},
		{"and a new label", "1", "{k: v}", b + "," + laterA, 1},
		{"a manager owns more", "1", "{}", b + "," + widerA, 1},
		{"a manager has gone", "1", "{}", b, 1},
		{"a new version in the same order", "1", "{}", a + "," + b, 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := gomega.NewWithT(t)
			thing := func(version, size, labels, managers string) *unstructured.Unstructured {
				o := &unstructured.Unstructured{}
				g.Expect(yaml.Unmarshal([]byte("{apiVersion: x.dev/v1, kind: Thing, size: "+size+
					", metadata: {name: one, labels: "+labels+", managedFields: ["+managers+"]}}"), o)).To(gomega.Succeed())
				o.SetResourceVersion(version)
				return o
			}
			before, after := thing("1", "1", "{}", a+","+b), thing("2", test.size, test.labels, test.managers)
			s, key := store.New(before), object.KeyOf(before)
			changes, versions := s.Follow(), s.FollowVersions()

			s.Set(key, after)

			g.Expect(changes()).To(gomega.HaveLen(test.woken))
			g.Expect(versions()).To(gomega.HaveLen(1))
			g.Expect(s.Get(key).GetResourceVersion()).To(gomega.Equal("2"))
		})
	}
}
