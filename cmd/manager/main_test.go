package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/seatrial/seatrial/fakecloud"
	fakestackit "github.com/seatrial/seatrial/fakecloud/stackit"
	"github.com/seatrial/seatrial/harness/controlplane"
	"github.com/seatrial/seatrial/operator/stackit"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
)

// The harness replaces the manager's cache and queue, so only this test sees the controllers on the real ones.
func TestManagerReconcilesItsNamespace(t *testing.T) {
	g := gomega.NewWithT(t)
	g.SetDefaultEventuallyTimeout(time.Minute)
	g.SetDefaultEventuallyPollingInterval(50 * time.Millisecond)
	ctrl.SetLogger(logr.Discard())
	kube, cloud := startControlPlane(t), startCloud(t)
	theirs, ours := addCluster(t, kube, cloud, "kube-public"), addCluster(t, kube, cloud, "default")

	probes, metrics := freeAddress(t), freeAddress(t)
	s, err := parse("--families=stackit", "--namespace=default", "--leader-elect", "--leader-election-namespace=default",
		"--health-probe-bind-address="+probes, "--metrics-bind-address="+metrics)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopped := make(chan error, 1)
	go func() { stopped <- run(ctx, s) }()

	ready := func(cluster *infrav1.StackitCluster) (bool, error) {
		err := kube.Get(t.Context(), client.ObjectKeyFromObject(cluster), cluster)
		return cluster.Status.Ready, err
	}
	g.Eventually(ready).WithArguments(ours).Should(gomega.BeTrue())
	g.Expect(get(t, probes+"/readyz")).To(gomega.Equal("ok"))
	g.Expect(get(t, metrics+"/metrics")).To(gomega.ContainSubstring(`controller="stackitcluster"`))
	g.Expect(kube.Get(t.Context(), client.ObjectKey{Namespace: "default", Name: s.leaseName()}, &coordinationv1.Lease{})).To(gomega.Succeed())

	g.Expect(kube.Delete(t.Context(), ours)).To(gomega.Succeed())
	g.Eventually(func() error { _, err := ready(ours); return err }).Should(gomega.MatchError(gomega.ContainSubstring("not found")))
	g.Expect(ready(theirs)).To(gomega.BeFalse())
	stop()
	g.Eventually(stopped).Should(gomega.Receive(gomega.Succeed()))
}

// startControlPlane also points KUBECONFIG at it.
func startControlPlane(t *testing.T) client.Client {
	g := gomega.NewWithT(t)
	binaries, err := controlplane.Ensure(t.Context(), io.Discard)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	plane, err := controlplane.Start(t.Context(), binaries, controlplane.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(plane.Stop)
	g.Expect(envtest.InstallCRDs(plane.Config, envtest.CRDInstallOptions{
		Paths:              []string{"../../operator/config/stackit/crd", "../../harness/internal/capi/crd"},
		ErrorIfPathMissing: true,
		MaxTime:            time.Minute,
	})).Error().NotTo(gomega.HaveOccurred())

	path := filepath.Join(t.TempDir(), "kubeconfig")
	g.Expect(clientcmd.WriteToFile(kubeconfig(plane.Config), path)).To(gomega.Succeed())
	t.Setenv("KUBECONFIG", path)

	scheme := runtime.NewScheme()
	g.Expect(stackit.AddToScheme(scheme)).To(gomega.Succeed())
	g.Expect(coordinationv1.AddToScheme(scheme)).To(gomega.Succeed())
	kube, err := client.New(plane.Config, client.Options{Scheme: scheme})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return kube
}

func kubeconfig(c *rest.Config) clientcmdapi.Config {
	return clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"test": {Server: c.Host, CertificateAuthorityData: c.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"test": {ClientCertificateData: c.CertData, ClientKeyData: c.KeyData, Token: c.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: "test"}},
		CurrentContext: "test",
	}
}

// startCloud also points the endpoint variables at it, and sets others that the SDK would obey if it could.
func startCloud(t *testing.T) *fakestackit.API {
	cloud := fakecloud.New(fakecloud.Options{Now: time.Now})
	t.Cleanup(func() { cloud.Close() })
	api := fakestackit.New(cloud)
	url, err := api.URL()
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	t.Setenv("STACKIT_IAAS_ENDPOINT", url)
	t.Setenv("STACKIT_LOADBALANCER_ENDPOINT", url+"/")
	t.Setenv("STACKIT_TOKEN_BASEURL", url+"/token")
	t.Setenv("STACKIT_PRIVATE_KEY", "not a key")
	t.Setenv("STACKIT_REGION", "nowhere")
	t.Setenv("OTEL_SDK_DISABLED", "true")
	return api
}

// addCluster plays Cluster API's part too. With no load balancer, the cluster has nothing to wait for.
func addCluster(t *testing.T, kube client.Client, cloud *fakestackit.API, namespace string) *infrav1.StackitCluster {
	g := gomega.NewWithT(t)
	name := metav1.ObjectMeta{Namespace: namespace, Name: "demo"}
	g.Expect(kube.Create(t.Context(), &corev1.Secret{ObjectMeta: name, Data: map[string][]byte{"serviceaccount.json": cloud.NewKey()}})).To(gomega.Succeed())
	owner := &clusterv1.Cluster{ObjectMeta: name, Spec: clusterv1.ClusterSpec{Paused: new(false)}}
	g.Expect(kube.Create(t.Context(), owner)).To(gomega.Succeed())
	cluster := &infrav1.StackitCluster{ObjectMeta: name, Spec: infrav1.StackitClusterSpec{
		ProjectID:            infrav1.ID(cloud.ProjectID()),
		Region:               fakestackit.DefaultRegion,
		CredentialsSecretRef: infrav1.SecretReference{Name: "demo"},
		Network:              infrav1.Network{ID: infrav1.ID(cloud.AddNetwork(namespace, "10.42.0.0/24"))},
		ControlPlaneEndpoint: infrav1.Endpoint{Host: "api.example.com"},
	}}
	g.Expect(controllerutil.SetOwnerReference(owner, cluster, kube.Scheme())).To(gomega.Succeed())
	g.Expect(kube.Create(t.Context(), cluster)).To(gomega.Succeed())
	return cluster
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}

func get(t *testing.T, address string) (string, error) {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("http://%s", address), nil)
	if err != nil {
		return "", err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(resp.Body)
	return string(body), err
}
