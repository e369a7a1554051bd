package gateway

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

const things, thingOne = "/apis/x.dev/v1/namespaces/a/things", things + "/one"

var thingKind = schema.GroupKind{Group: "x.dev", Kind: "Thing"}

func newThing(name, readiness string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "x.dev/v1", "kind": "Thing", "metadata": map[string]any{"namespace": "a", "name": name},
		"status": map[string]any{"conditions": []any{map[string]any{"type": "Ready", "status": readiness}}},
	}}
}

// fixture is a gateway whose backend and reporter are the test's.
type fixture struct {
	*gomega.WithT
	t       *testing.T
	gateway *Gateway
	clock   clock.Virtual
	end     context.CancelFunc
	crashed bool

	// The API server answers with status and body, or else with err.
	status int
	body   string
	err    error
	// mirrored is the mirror's answer to any read. Nil means that it has none.
	mirrored []byte
	// unsynced is what the API server has stored, and the mirror has not taken in.
	unsynced []*unstructured.Unstructured

	served               []string
	entries              []string
	failures, breakdowns []error
}

func newFixture(t *testing.T) *fixture {
	f, objects := &fixture{WithT: gomega.NewWithT(t), t: t, status: http.StatusOK, body: "{}"}, store.New()
	ctx, end := context.WithCancel(t.Context())
	t.Cleanup(end)
	f.end = end
	f.gateway = newGateway(ctx, f, objects, Options{
		Now: f.clock.Now, Reporter: f, OperatorCrashed: func() bool { return f.crashed }, OnChange: func(stored.Change) {},
	})
	return f
}

// request sends a request as an actor in this process, and returns the status and body of the reply.
func (f *fixture) request(actor trace.Actor, method, path, body string) (string, error) {
	response, err := f.gateway.Transport(actor, nil).RoundTrip(httptest.NewRequestWithContext(f.t.Context(), method, path, strings.NewReader(body)))
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %s", response.StatusCode, text), cmp.Or(err, response.Body.Close())
}

// statuses sends the same request as the operator several times.
func (f *fixture) statuses(times int, method, path string) (statuses []string) {
	for range times {
		reply, err := f.request(trace.Operator, method, path, "{}")
		f.Expect(err).NotTo(gomega.HaveOccurred())
		statuses = append(statuses, reply[:3])
	}
	return statuses
}

func (f *fixture) Transport(*apiserver.User) http.RoundTripper {
	return apiserver.RoundTripper(func(r *http.Request) (*http.Response, error) {
		body, err := io.ReadAll(r.Body)
		if err := cmp.Or(err, r.Context().Err(), f.err); err != nil {
			return nil, err
		}
		f.served = append(f.served, strings.TrimSpace(r.Method+" "+string(body)))
		return &http.Response{StatusCode: f.status, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader(f.body))}, nil
	})
}

func (f *fixture) Sync(context.Context, int64) (changes []stored.Change, _ error) {
	for _, o := range f.unsynced {
		changes = append(changes, f.gateway.Store.Set(object.KeyOf(o), o).Change)
	}
	f.unsynced = nil
	return changes, nil
}

func (f *fixture) Restamp(_ *http.Request, reply []byte) ([]byte, int64, error) {
	return bytes.ReplaceAll(reply, []byte("wall time"), []byte("virtual time")), 0, nil
}

func (f *fixture) ReadMirror(*apiserver.User, *http.Request) ([]byte, error) { return f.mirrored, nil }

func (f *fixture) KindOf(resource schema.GroupResource) schema.GroupKind {
	return map[string]schema.GroupKind{"things": thingKind}[resource.Resource]
}

func (f *fixture) Record(e *trace.Entry) {
	text := fmt.Sprintf("%s %s %s", e.Actor, e.Type, e.Object.Name)
	if e.Type == trace.Write {
		text += ": " + e.Text
	}
	if e.Failed {
		text += " (failed)"
	}
	f.entries = append(f.entries, text)
}

func (f *fixture) Fail(err error) { f.failures = append(f.failures, err) }

func (f *fixture) BreakDown(err error) error {
	f.breakdowns = append(f.breakdowns, err)
	return err
}
