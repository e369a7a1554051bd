package kind

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
)

// Running clusters are found by these marks, so they must never change.
func TestMarks(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, test := range []struct{ namespace, name, label, tag string }{
		{"default", "demo", "demo-02c8c86b", "owner:default/demo"},
		{"team", "demo", "demo-c79aaa1b", "owner:team/demo"},
		{"default", strings.Repeat("a", 60), strings.Repeat("a", 23) + "-bf5d8047", "owner:default-" + strings.Repeat("a", 27) + "-bf5d8047"},
	} {
		obj := &v1alpha2.LinodeCluster{ObjectMeta: metav1.ObjectMeta{Namespace: test.namespace, Name: test.name}}
		g.Expect(Label(obj)).To(gomega.Equal(test.label))
		g.Expect(OwnerTag(obj)).To(gomega.Equal(test.tag))
	}
}

func TestLedger(t *testing.T) {
	g := gomega.NewWithT(t)
	obj := &v1alpha2.LinodeCluster{}
	for _, port := range []string{"8132", "6443", "8132"} {
		Ports.Add(obj, port)
	}
	g.Expect(obj.Annotations).To(gomega.Equal(map[string]string{string(Ports): "6443 8132"}))
	g.Expect(Ports.Has(obj, "443")).To(gomega.BeFalse())
	Ports.Keep(obj, func(port string) bool { return port == "8132" })
	g.Expect(Ports.Entries(obj)).To(gomega.Equal([]string{"8132"}))
	Ports.Keep(obj, func(string) bool { return false })
	g.Expect(obj.Annotations).To(gomega.BeEmpty())
}
