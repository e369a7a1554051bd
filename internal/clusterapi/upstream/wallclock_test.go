package upstream

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/cluster-api/core/webhooks/admission"
	"sigs.k8s.io/cluster-api/feature"
	"sigs.k8s.io/cluster-api/util/conditions"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
)

func TestAConditionIsSentWithTheVirtualTimeAndOtherTimesAreKept(t *testing.T) {
	g, sent := gomega.NewWithT(t), &clusterv1.Machine{}
	transport := Transport(apiserver.RoundTripper(func(r *http.Request) (*http.Response, error) {
		return &http.Response{Body: http.NoBody}, json.NewDecoder(r.Body).Decode(sent)
	}), clock.Start)
	earlier := clock.Start().Add(-time.Hour)
	machine := &clusterv1.Machine{Status: clusterv1.MachineStatus{LastUpdated: metav1.NewTime(earlier)}}
	conditions.Set(machine, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue})
	body, err := json.Marshal(machine)
	g.Expect(err).NotTo(gomega.HaveOccurred())

	response, err := transport.RoundTrip(httptest.NewRequestWithContext(t.Context(), http.MethodPut, "/", bytes.NewReader(body)))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(response.Body.Close()).To(gomega.Succeed())
	g.Expect(sent.Status.Conditions[0].LastTransitionTime.Time).To(gomega.BeTemporally("==", clock.Start()))
	g.Expect(sent.Status.LastUpdated.Time).To(gomega.BeTemporally("==", earlier))
}

// emptyReader finds nothing, and counts how often it is asked.
type emptyReader struct {
	client.Reader
	gets int
}

func (r *emptyReader) Get(_ context.Context, key client.ObjectKey, _ client.Object, _ ...client.GetOption) error {
	r.gets++
	return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
}

func TestTheClusterWebhookAsksForAMissingClassOnlyOnce(t *testing.T) {
	g, reader, cluster := gomega.NewWithT(t), &emptyReader{}, &clusterv1.Cluster{}
	cluster.Spec.Topology.ClassRef.Name = "missing"
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	webhook := &admission.Cluster{Client: webhookReader{reader}}
	g.Expect(webhook.Default(context.WithValue(ctx, giveUpKey{}, giveUp), cluster)).To(gomega.Succeed())
	g.Expect(reader.gets).To(gomega.Equal(1))
}

func TestTheFeatureGatesCanBeSet(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(SetGates()).To(gomega.Succeed())
	g.Expect(feature.Gates.Enabled(feature.ClusterTopology)).To(gomega.BeTrue())
	g.Expect(feature.Gates.Enabled(feature.ReconcilerRateLimiting)).To(gomega.BeFalse())
}
