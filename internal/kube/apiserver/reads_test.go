package apiserver_test

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"testing"

	"github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/controlplane"
)

const thingCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.x.dev}
spec:
  group: x.dev
  scope: Namespaced
  names: {kind: Thing, plural: things}
  versions:
    - {name: v1, served: true, storage: true, schema: &schema {openAPIV3Schema: {type: object, properties: {size: {type: integer, default: 3}}}}}
    - {name: v1beta1, served: true, storage: false, schema: *schema}
`

func TestTheMirrorAnswersAsTheAPIServerDoesOrNotAtAll(t *testing.T) {
	g, ctx, scheme, crd := gomega.NewWithT(t), t.Context(), runtime.NewScheme(), &apiextensionsv1.CustomResourceDefinition{}
	g.Expect([]error{corev1.AddToScheme(scheme), rbacv1.AddToScheme(scheme), authorizationv1.AddToScheme(scheme), apiextensionsv1.AddToScheme(scheme), yaml.Unmarshal([]byte(thingCRD), crd)}).
		To(gomega.HaveEach(gomega.Succeed()))
	binaries, err := controlplane.Ensure(ctx, os.Stderr)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	server, err := apiserver.Start(ctx, binaries, scheme, apiserver.Options{
		CRDs:  []*apiextensionsv1.CustomResourceDefinition{crd},
		Roles: map[string][]rbacv1.PolicyRule{"getter": {{Verbs: []string{"get"}, APIGroups: []string{"x.dev"}, Resources: []string{"things"}}}},
	})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defer server.Stop()
	getter := server.Users["getter"]
	g.Expect(server.Begin(ctx, clock.Start)).Error().NotTo(gomega.HaveOccurred())

	for _, manifest := range []string{
		"{apiVersion: v1, kind: Namespace, metadata: {name: a}}",
		"{apiVersion: v1, kind: Namespace, metadata: {name: a-b}}",
		"{apiVersion: v1, kind: Secret, metadata: {namespace: a, name: s}, stringData: {k: v}}",
		"{apiVersion: x.dev/v1, kind: Thing, metadata: {namespace: a, name: one, labels: {odd: 'yes'}}}",
		"{apiVersion: x.dev/v1beta1, kind: Thing, metadata: {namespace: a-b, name: two}, size: 9007199254740993}",
		"{apiVersion: x.dev/v1, kind: Thing, metadata: {namespace: a, name: going, finalizers: [x.dev/held]}}",
	} {
		o := &unstructured.Unstructured{}
		g.Expect(yaml.Unmarshal([]byte(manifest), o)).To(gomega.Succeed())
		g.Expect(server.Client.Create(ctx, o)).To(gomega.Succeed())
		if o.GetName() == "going" {
			g.Expect(server.Client.Delete(ctx, o)).To(gomega.Succeed())
		}
	}
	g.Expect(server.Sync(ctx, 0)).Error().NotTo(gomega.HaveOccurred())

	const things = "apis/x.dev/v1/namespaces/a/things"
	// The API server's housekeeping moves a list's version on, at times of its own.
	listVersion := regexp.MustCompile(`"continue":"","resourceVersion":"\d+"`)
	for _, test := range []struct {
		user     *apiserver.User
		path     string
		answered bool
	}{
		{server.Admin, things + "/one", true},
		{server.Admin, things + "/going", true},
		{server.Admin, things, true},
		{server.Admin, things + "?labelSelector=odd%3Dyes", true},
		{server.Admin, things + "?labelSelector=even", true},
		{server.Admin, "apis/x.dev/v1/things", true},
		{server.Admin, "api/v1/namespaces/a/secrets/s", true},
		{getter, things + "/one", true},
		{getter, things, false},
		{getter, "api/v1/namespaces/a/secrets/s", false},
		{server.Admin, things + "/missing", false},
		{server.Admin, things + "/one/status", false},
		{server.Admin, things + "?limit=1", false},
		{server.Admin, things + "?fieldSelector=metadata.name%3Done", false},
		{server.Admin, things + "?labelSelector=%3D%3D", false},
		{server.Admin, "apis/x.dev/v1beta1/namespaces/a/things/one", false},
		{server.Admin, "api/v1/configmaps", false},
	} {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, test.user.Config(nil).Host+test.path, nil)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		request.Header.Set("Accept", "application/json, */*")
		mirrored, err := server.ReadMirror(test.user, request)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(mirrored != nil).To(gomega.Equal(test.answered), test.path)
		if !test.answered {
			continue
		}
		response, err := server.Transport(test.user).RoundTrip(request)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		served, err := io.ReadAll(response.Body)
		g.Expect([]error{err, response.Body.Close()}).To(gomega.HaveEach(gomega.Succeed()))
		served, _, err = server.Restamp(request, served)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(listVersion.ReplaceAll(mirrored, nil)).To(gomega.MatchJSON(listVersion.ReplaceAll(served, nil)), test.path)
	}
}
