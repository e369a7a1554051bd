package gateway_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/controlplane"
	"github.com/seatrial/seatrial/internal/kube/gateway"
	"github.com/seatrial/seatrial/internal/kube/replay"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

const crdTemplate = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]ss.x.dev}
spec:
  group: x.dev
  scope: Namespaced
  names: {kind: %[2]s, plural: %[1]ss}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {size: {type: integer, default: 1, maximum: 2}, seen: {type: string}}}
            status:
              type: object
              properties: {lastTransitionTime: {type: string, format: date-time}}
              x-kubernetes-validations: [{rule: %[3]q}]
    - {name: v1beta1, served: true, storage: false, schema: *schema}
`

const things, timers = "apis/x.dev/v1/namespaces/default/things", "apis/x.dev/v1/namespaces/default/timers"

const mergePatch, jsonPatch, applyPatch = string(types.MergePatchType), string(types.JSONPatchType), string(types.ApplyPatchType)

// realServer is a control plane, and a memory of its answers.
type realServer struct {
	*apiserver.Server
	scheme *runtime.Scheme
	memory *replay.Memory
}

func startRealServer(t *testing.T) realServer {
	g, scheme := gomega.NewWithT(t), runtime.NewScheme()
	thing, timer := &apiextensionsv1.CustomResourceDefinition{}, &apiextensionsv1.CustomResourceDefinition{}
	g.Expect([]error{
		clientgoscheme.AddToScheme(scheme), apiextensionsv1.AddToScheme(scheme),
		yaml.Unmarshal(fmt.Appendf(nil, crdTemplate, "thing", "Thing", "true"), thing),
		yaml.Unmarshal(fmt.Appendf(nil, crdTemplate, "timer", "Timer", "self.lastTransitionTime < timestamp('2024-06-01T00:00:00Z')"), timer),
	}).To(gomega.HaveEach(gomega.Succeed()))
	binaries, err := controlplane.Ensure(t.Context(), os.Stderr)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	server, err := apiserver.Start(t.Context(), binaries, scheme, apiserver.Options{CRDs: []*apiextensionsv1.CustomResourceDefinition{thing, timer}})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(server.Stop)
	g.Expect(server.InstallAll(t.Context())).To(gomega.Succeed())
	return realServer{server, scheme, replay.NewMemory(replay.DefaultLimit)}
}

// conversation is one scenario's requests. Its log has every reply and change, with UIDs and versions numbered as they appear.
type conversation struct {
	*gomega.WithT
	t       *testing.T
	gateway *gateway.Gateway
	log     []string
	seen    []string
}

func (s realServer) converse(t *testing.T, memory *replay.Memory, talk func(*conversation)) *conversation {
	c := &conversation{WithT: gomega.NewWithT(t), t: t}
	var err error
	c.gateway, err = gateway.Open(t.Context(), "", s.Server, gateway.Options{
		Scheme: s.scheme, Now: clock.Start, Reporter: c, OperatorCrashed: func() bool { return false }, Memory: memory,
		OnChange: func(change stored.Change) { c.note(change.What()+" "+change.Key.Name, change.New) },
	})
	c.Expect(err).NotTo(gomega.HaveOccurred())
	talk(c)
	c.Expect(c.gateway.Wipe(t.Context())).To(gomega.Succeed())
	return c
}

func (c *conversation) Record(*trace.Entry)       {}
func (c *conversation) Fail(err error)            { c.t.Error(err) }
func (c *conversation) BreakDown(err error) error { return err }

func (c *conversation) send(method, path, contentType, body string) (status int, reply *unstructured.Unstructured) {
	admin := c.gateway.Server.Admin
	request, err := http.NewRequestWithContext(c.t.Context(), method, admin.Config(nil).Host+path, strings.NewReader(body))
	c.Expect(err).NotTo(gomega.HaveOccurred())
	request.Header = http.Header{"Accept": {runtime.ContentTypeJSON}, "Content-Type": {contentType}}
	response, err := c.gateway.Transport(trace.Scenario, admin).RoundTrip(request)
	c.Expect(err).NotTo(gomega.HaveOccurred())
	text, err := io.ReadAll(response.Body)
	reply = &unstructured.Unstructured{}
	c.Expect([]error{err, response.Body.Close(), json.Unmarshal(text, &reply.Object)}).To(gomega.HaveEach(gomega.Succeed()))
	c.note(fmt.Sprint(method, " ", path, " ", response.StatusCode), reply)
	return response.StatusCode, reply
}

func (c *conversation) create(path, kind, metadata string) (status int, reply *unstructured.Unstructured) {
	return c.send(http.MethodPost, path, runtime.ContentTypeJSON, `{"apiVersion":"x.dev/v1","kind":"`+kind+`","metadata":{"name":"one"`+metadata+`},"spec":{}}`)
}

var (
	opaque = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}|"resourceVersion":"\d+"`)
	// A list has the version of the API server's last housekeeping, and a refusal may quote etcd's revisions.
	varying = regexp.MustCompile(`"continue":"","resourceVersion":"\d+"|"metadata":\{"resourceVersion":"\d+"\}|\(\d+\)|,"time":"[^"]+"`)
)

func (c *conversation) note(what string, o *unstructured.Unstructured) {
	text, err := json.Marshal(o)
	c.Expect(err).NotTo(gomega.HaveOccurred())
	c.log = append(c.log, what+" "+opaque.ReplaceAllStringFunc(varying.ReplaceAllString(string(text), ""), func(value string) string {
		if !slices.Contains(c.seen, value) {
			c.seen = append(c.seen, value)
		}
		return fmt.Sprint("#", slices.Index(c.seen, value))
	}))
}

// ramble sends requests of every sort about one Thing and one Secret, often with a version or a UID that is out of date.
// At most one field manager updates an object, and one applies, so the wall clock cannot reorder its managedFields.
func (c *conversation) ramble(random *rand.Rand, onStatus bool) {
	const one, secrets = things + "/one", "api/v1/namespaces/default/secrets"
	versions, uids := []string{"1"}, []string{"none"}
	recent := func(all []string) string { return all[max(len(all)-1-random.IntN(3)/2, 0)] }
	patch := func(path, contentType, format string, values ...any) (int, *unstructured.Unstructured) {
		return c.send(http.MethodPatch, path, contentType, fmt.Sprintf(format, values...))
	}
	for range 25 {
		size, version, uid := random.IntN(3)+1, recent(versions), recent(uids)
		var reply *unstructured.Unstructured
		switch choice := random.IntN(13); {
		case choice < 2 && onStatus:
			_, reply = c.send(http.MethodPost, things, runtime.ContentTypeJSON, `{"apiVersion":"x.dev/v1","kind":"Thing","metadata":{"name":"one"}}`)
		case choice < 2:
			_, reply = c.create(things, "Thing", `,"finalizers":["x.dev/held"]`)
		case choice < 7 && onStatus:
			_, reply = patch(one+"/status", mergePatch, `{"metadata":{"resourceVersion":%q},"status":{"lastTransitionTime":"2025-01-0%dT00:00:00Z"}}`, version, size)
		case choice == 2:
			_, reply = patch(one, mergePatch, `{"metadata":{"resourceVersion":%q},"spec":{"size":%d}}`, version, size)
		case choice == 3:
			_, reply = patch(one, jsonPatch, `[{"op":"test","path":"/metadata/resourceVersion","value":%q},{"op":"add","path":"/spec","value":{"size":%d}}]`, version, size)
		case choice == 4:
			_, reply = patch(one+"?fieldManager=a&force=true", applyPatch, `{"apiVersion":"x.dev/v1","kind":"Thing","spec":{"size":%d}}`, size)
		case choice == 5:
			body := fmt.Sprintf(`{"apiVersion":"x.dev/v1","kind":"Thing","metadata":{"name":"one","resourceVersion":%q,"uid":%q},"spec":{}}`, version, uid)
			_, reply = c.send(http.MethodPut, one, runtime.ContentTypeJSON, body)
		case choice == 6:
			_, reply = patch(one+"?dryRun=All", mergePatch, `{"spec":{"size":%d}}`, size)
		case choice == 7:
			_, reply = c.send(http.MethodDelete, one, runtime.ContentTypeJSON, fmt.Sprintf(`{"preconditions":{"uid":%q,"resourceVersion":%q}}`, uid, version))
		case choice == 8:
			_, reply = c.send(http.MethodGet, strings.Replace(one, "v1", "v1beta1", 1), "", "")
		case choice == 9:
			_, reply = c.send(http.MethodGet, things+"?limit=5", "", "")
		case choice == 10:
			_, reply = c.send(http.MethodPost, secrets, runtime.ContentTypeJSON, fmt.Sprintf(`{"metadata":{"name":"s"},"stringData":{"k":"2025-01-0%dT00:00:00Z"}}`, size))
		case choice == 11:
			_, reply = c.send(http.MethodGet, secrets, "", "")
		default:
			_, reply = c.send(http.MethodDelete, secrets+[]string{"", "/s"}[size%2], runtime.ContentTypeJSON, "")
		}
		if reply.GetKind() == "Thing" && !slices.Contains(versions, reply.GetResourceVersion()) {
			versions, uids = append(versions, reply.GetResourceVersion()), append(uids, string(reply.GetUID()))
		}
	}
}

func TestReplayOnARealAPIServer(t *testing.T) {
	s := startRealServer(t)
	// alike holds a conversation to the same course with replay, whatever the memory has by then, as without.
	alike := func(t *testing.T, talk func(*conversation)) (last *conversation) {
		want := s.converse(t, nil, talk)
		for range 2 {
			last = s.converse(t, s.memory, talk)
			last.Expect(last.log).To(gomega.Equal(want.log))
			last.Expect(last.gateway.SpoiledByReplay()).To(gomega.BeFalse())
		}
		return last
	}

	t.Run("random requests", func(t *testing.T) {
		var replayed int64
		for seed := range uint64(30) {
			replayed += alike(t, func(c *conversation) { c.ramble(rand.New(rand.NewPCG(seed, 0)), seed%3 == 0) }).gateway.Replayed()
		}
		gomega.NewWithT(t).Expect(replayed).To(gomega.BeNumerically(">", 300))
	})
	t.Run("a rule that computes with a time is asked", func(t *testing.T) {
		alike(t, func(c *conversation) {
			for _, year := range []int{2024, 2025} {
				c.create(timers, "Timer", "")
				c.send(http.MethodPatch, timers+"/one/status", mergePatch, fmt.Sprintf(`{"status":{"lastTransitionTime":"%d-01-01T00:00:00Z"}}`, year))
				c.send(http.MethodDelete, timers+"/one", runtime.ContentTypeJSON, "")
			}
		})
	})
	t.Run("a new policy is asked", func(t *testing.T) {
		s.converse(t, s.memory, func(c *conversation) {
			const admission = "apis/admissionregistration.k8s.io/v1/"
			c.create(things, "Thing", "")
			c.send(http.MethodDelete, things+"/one", runtime.ContentTypeJSON, "")
			c.send(http.MethodPost, admission+"validatingadmissionpolicies", runtime.ContentTypeJSON, `{"metadata":{"name":"no"},"spec":{"validations":[{"expression":"false"}],
				"matchConstraints":{"resourceRules":[{"apiGroups":["x.dev"],"apiVersions":["*"],"operations":["*"],"resources":["*"]}]}}}`)
			c.send(http.MethodPost, admission+"validatingadmissionpolicybindings", runtime.ContentTypeJSON, `{"metadata":{"name":"no"},"spec":{"policyName":"no","validationActions":["Deny"]}}`)
			status, _ := c.create(things, "Thing", "")
			c.Expect(status).To(gomega.Equal(http.StatusUnprocessableEntity))
		})
	})
	t.Run("a version that cannot be translated spoils the run", func(t *testing.T) {
		for contentType, format := range map[string]string{
			applyPatch: "{apiVersion: x.dev/v1, kind: Thing, metadata: {resourceVersion: '%s'}}",
			mergePatch: `{"metadata":{"resourceVersion":%[1]q},"spec":{"seen":%[1]q}}`,
		} {
			s.converse(t, s.memory, func(c *conversation) {
				_, created := c.create(things, "Thing", "")
				c.send(http.MethodPatch, things+"/one?fieldManager=a", contentType, fmt.Sprintf(format, created.GetResourceVersion()))
				c.Expect(c.gateway.SpoiledByReplay()).To(gomega.BeTrue())
			})
		}
	})
}
