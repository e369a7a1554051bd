package upstream

import (
	"context"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/onsi/gomega"
	utilrand "k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/seatrial/seatrial/internal/kube/apiserver"
)

// generate runs a reconcile that writes to each path and then generates a name. meanwhile runs during each write.
func generate(t *testing.T, seed uint64, meanwhile func(), paths ...string) (names []string) {
	transport := shareNameGenerator(apiserver.RoundTripper(func(*http.Request) (*http.Response, error) {
		meanwhile()
		return &http.Response{Body: http.NoBody}, nil
	}))
	_, err := seededNames(rand.New(rand.NewPCG(seed, 1)))(reconcile.Func(func(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
		for _, path := range paths {
			if _, err := transport.RoundTrip(httptest.NewRequestWithContext(ctx, http.MethodPatch, path, nil)); err != nil { //nolint:bodyclose // It has none.
				return reconcile.Result{}, err
			}
			names = append(names, utilrand.String(5))
		}
		return reconcile.Result{}, nil
	})).Reconcile(t.Context(), reconcile.Request{})
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return names
}

func TestGeneratedNamesFollowFromTheSeedAlone(t *testing.T) {
	g, nothing := gomega.NewWithT(t), func() {}
	alone := generate(t, 1, nothing, "/a", "/b", "/a")
	g.Expect(sets.New(alone...)).To(gomega.HaveLen(3))
	g.Expect(generate(t, 2, nothing, "/a", "/b", "/a")).NotTo(gomega.ContainElement(gomega.BeElementOf(alone)))

	anotherWorker := func() { generate(t, 2, nothing, "/c") }
	g.Expect(generate(t, 1, anotherWorker, "/a", "/b", "/a")).To(gomega.Equal(alone))
	g.Expect(generate(t, 1, nothing, "/b", "/a", "/a")).To(gomega.HaveExactElements(alone[1], alone[0], alone[2]))
}
