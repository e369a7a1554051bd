package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"net"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/client-go/util/cert"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/fakecloud/github"
	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/config"
)

const stackRelease = "docker-ferrol-1-27-v1"

// The provider's kind is first watched in mid-reconcile, and the ClusterClass by its metadata alone.
func testClusterStack(t *testing.T, s site, account string) {
	g, address := newGomega(t), freeAddress(t)
	s.install(t, nil, "operator/config/clusterstack/crd", "internal/kits/clusterstack/crd", "internal/clusterapi/upstream/crd/cluster.x-k8s.io_clusterclasses.yaml")
	host, port, err := net.SplitHostPort(address)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	manager := startManager(t, startGitHub(t), account, "--controllers=clusterstack",
		"--webhook-host="+host, "--webhook-port="+port, "--webhook-cert-dir="+registerWebhooks(t, s, host, address))
	g.Eventually(get).WithArguments(t, manager.probes+"/readyz").Should(gomega.Equal("ok"))

	s.create(t, `{apiVersion: infrastructure.clusterstack.x-k8s.io/v1alpha1, kind: DockerClusterStackReleaseTemplate,
		metadata: {namespace: default, name: images}, spec: {template: {spec: {}}}}`)
	created := s.create(t, `{apiVersion: clusterstack.x-k8s.io/v1alpha1, kind: ClusterStack, metadata: {namespace: default, name: ferrol},
		spec: {provider: docker, name: ferrol, kubernetesVersion: "1.27",
			providerRef: {apiVersion: infrastructure.clusterstack.x-k8s.io/v1alpha1, kind: DockerClusterStackReleaseTemplate, name: images}}}`)
	stack := &v1alpha1.ClusterStack{}
	stack.Namespace, stack.Name = created.GetNamespace(), created.GetName()
	g.Eventually(latest(t, s, stack)).Should(gomega.HaveField("Status.Summary", gomega.ConsistOf(gomega.HaveField("Phase", "provider-specific work"))))

	clone := created.DeepCopy()
	clone.SetAPIVersion("infrastructure.clusterstack.x-k8s.io/v1alpha1")
	clone.SetKind("DockerClusterStackRelease")
	clone.SetName(stackRelease)
	g.Expect(s.Status().Patch(t.Context(), clone, client.RawPatch(client.Merge.Type(), []byte(`{"status": {"ready": true}}`)))).To(gomega.Succeed())
	g.Eventually(latest(t, s, stack)).Should(gomega.HaveField("Status.UsableVersions", "v1"))

	class := &clusterv1.ClusterClass{}
	class.Namespace, class.Name = stack.Namespace, stackRelease
	g.Expect(s.Delete(t.Context(), class)).To(gomega.Succeed())
	g.Eventually(latest(t, s, class)).Should(gomega.HaveField("Spec.ControlPlane.TemplateRef.Name", "two"))

	s.create(t, `{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {namespace: default, name: user},
		spec: {topology: {version: v1.27.3, classRef: {name: `+stackRelease+`}}}}`)
	g.Eventually(func() error { return s.Delete(t.Context(), stack, client.DryRunAll) }).Should(
		gomega.MatchError(gomega.ContainSubstring("in use by Cluster default/user")))
	manager.terminate(g)
}

// startGitHub publishes one release, and returns the variables that lead to it.
func startGitHub(t *testing.T) []string {
	var chart bytes.Buffer
	zipped := gzip.NewWriter(&chart)
	packed := tar.NewWriter(zipped)
	errChart := packed.AddFS(fstest.MapFS{
		"c/Chart.yaml": {Data: []byte("{apiVersion: v2, name: c, version: v1}")},
		"c/templates/class.yaml": {Data: []byte(`{apiVersion: cluster.x-k8s.io/v1beta2, kind: ClusterClass, metadata: {name: ` + stackRelease + `}, spec: {
			infrastructure: {templateRef: {apiVersion: example.com/v1, kind: SomeTemplate, name: one}},
			controlPlane: {templateRef: {apiVersion: example.com/v1, kind: SomeTemplate, name: two}}}}`)},
	})
	cloud := fakecloud.New(fakecloud.Options{Now: time.Now})
	t.Cleanup(cloud.Close)
	api := github.New(cloud)
	url, err := api.URL()
	newGomega(t).Expect(errors.Join(err, errChart, packed.Close(), zipped.Close())).To(gomega.Succeed())
	api.Publish(github.Release{Tag: stackRelease, Assets: map[string][]byte{
		"metadata.yaml": []byte("versions: {clusterStack: v1, kubernetes: v1.27.3, components: {clusterAddon: v1, nodeImage: v1}}"),
		"docker-ferrol-1-27-cluster-class-v1.tgz": chart.Bytes(),
		"docker-ferrol-1-27-cluster-addon-v1.tgz": nil,
	}})
	return []string{"GIT_API_URL=" + url, "GIT_ORG_NAME=" + github.Owner, "GIT_REPOSITORY_NAME=" + github.Repository, "GIT_ACCESS_TOKEN=" + api.NewToken() + "\n"}
}

// registerWebhooks points the shipped configuration at an address, and returns a folder with a certificate for it.
func registerWebhooks(t *testing.T, s site, host, address string) string {
	g, folder := newGomega(t), t.TempDir()
	certificate, key, err := cert.GenerateSelfSignedCertKey(host, nil, nil)
	g.Expect(errors.Join(err,
		os.WriteFile(filepath.Join(folder, "tls.crt"), certificate, 0o600), os.WriteFile(filepath.Join(folder, "tls.key"), key, 0o600))).To(gomega.Succeed())
	var shipped admissionv1.ValidatingWebhookConfiguration
	text, err := config.FS.ReadFile("clusterstack/webhook/manifests.yaml")
	g.Expect(yaml.UnmarshalStrict(text, &shipped), err).To(gomega.Succeed())
	for i, webhook := range shipped.Webhooks {
		shipped.Webhooks[i].ClientConfig = admissionv1.WebhookClientConfig{URL: new("https://" + address + *webhook.ClientConfig.Service.Path), CABundle: certificate}
	}
	g.Expect(s.Create(t.Context(), &shipped)).To(gomega.Succeed())
	return folder
}
