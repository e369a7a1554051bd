package main

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/fakecloud"
	fakestackit "github.com/seatrial/seatrial/fakecloud/stackit"
	"github.com/seatrial/seatrial/internal/kube/controlplane"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
)

// site is an API server, seen as its administrator.
type site struct {
	client.Client
	plane *controlplane.Plane
	user  string
}

// startSite starts one that also knows a user, who may do only what is granted to that name.
func startSite(t *testing.T, user string) site {
	g := gomega.NewWithT(t)
	binaries, err := controlplane.Ensure(t.Context(), io.Discard)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	plane, err := controlplane.Start(t.Context(), binaries, controlplane.Options{Users: []string{user}})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(plane.Stop)
	scheme := runtime.NewScheme()
	g.Expect(clientgoscheme.AddToScheme(scheme)).To(gomega.Succeed())
	for _, f := range families {
		g.Expect(f.addToScheme(scheme)).To(gomega.Succeed())
	}
	kube, err := client.New(plane.Config, client.Options{Scheme: scheme})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return site{kube, plane, user}
}

// deploy creates what kustomize builds, but of the CRDs only STACKIT's.
func (s site) deploy(t *testing.T) {
	g := gomega.NewWithT(t)
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), "../../operator/config")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	var crds []*apiextensionsv1.CustomResourceDefinition
	for _, resource := range built.Resources() {
		if resource.GetKind() != "CustomResourceDefinition" {
			s.create(t, resource.MustYaml())
		} else if strings.HasPrefix(resource.GetName(), "stackit") {
			crds = append(crds, &apiextensionsv1.CustomResourceDefinition{})
			g.Expect(yaml.Unmarshal([]byte(resource.MustYaml()), crds[len(crds)-1])).To(gomega.Succeed())
		}
	}
	s.install(t, crds, "internal/clusterapi/upstream/crd/cluster.x-k8s.io_clusters.yaml", "internal/clusterapi/upstream/crd/cluster.x-k8s.io_machines.yaml")
}

// install adds CRDs, and those at paths from the repository's root.
func (s site) install(t *testing.T, crds []*apiextensionsv1.CustomResourceDefinition, paths ...string) {
	paths = slices.Clone(paths)
	for i := range paths {
		paths[i] = filepath.Join("../..", paths[i])
	}
	options := envtest.CRDInstallOptions{CRDs: crds, Paths: paths, ErrorIfPathMissing: true, MaxTime: patience}
	gomega.NewWithT(t).Expect(envtest.InstallCRDs(s.plane.Config, options)).Error().NotTo(gomega.HaveOccurred())
}

// create stores an object with its status.
func (s site) create(t *testing.T, manifest string) *unstructured.Unstructured {
	g := gomega.NewWithT(t)
	o := &unstructured.Unstructured{}
	g.Expect(yaml.Unmarshal([]byte(manifest), o)).To(gomega.Succeed())
	status := o.Object["status"]
	g.Expect(s.Create(t.Context(), o, client.FieldValidation(metav1.FieldValidationStrict))).To(gomega.Succeed())
	if status != nil {
		o.Object["status"] = status
		g.Expect(s.Status().Update(t.Context(), o)).To(gomega.Succeed())
	}
	return o
}

// kubeconfig writes one for the site's user.
func (s site) kubeconfig(t *testing.T) string {
	g, c := gomega.NewWithT(t), s.plane.User(s.user)
	path := filepath.Join(t.TempDir(), "kubeconfig")
	g.Expect(clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"test": {Server: c.Host, CertificateAuthorityData: c.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"test": {Token: c.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: "test"}},
		CurrentContext: "test",
	}, path)).To(gomega.Succeed())
	return path
}

// startCloud also returns the variables that point at it, and others that the SDK would obey if it could.
func startCloud(t *testing.T) (*fakestackit.API, []string) {
	cloud := fakecloud.New(fakecloud.Options{Now: time.Now})
	t.Cleanup(func() { cloud.Close() })
	api := fakestackit.New(cloud)
	url, err := api.URL()
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return api, []string{
		"STACKIT_IAAS_ENDPOINT=" + url, "STACKIT_LOADBALANCER_ENDPOINT=" + url + "/", "STACKIT_TOKEN_BASEURL=" + url + "/token",
		"STACKIT_PRIVATE_KEY=not a key", "STACKIT_REGION=nowhere",
	}
}

// addCluster plays Cluster API's part too. With no load balancer, the cluster has nothing to wait for.
func addCluster(t *testing.T, kube client.Client, cloud *fakestackit.API, key client.ObjectKey, filter string) *infrav1.StackitCluster {
	g := gomega.NewWithT(t)
	name := metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name, Labels: map[string]string{clusterv1.WatchLabel: filter}}
	g.Expect(kube.Create(t.Context(), &corev1.Secret{ObjectMeta: name, Data: map[string][]byte{"serviceaccount.json": cloud.NewKey()}})).To(gomega.Succeed())
	owner := &clusterv1.Cluster{ObjectMeta: name, Spec: clusterv1.ClusterSpec{Paused: new(false)}}
	g.Expect(kube.Create(t.Context(), owner)).To(gomega.Succeed())
	cluster := &infrav1.StackitCluster{ObjectMeta: name, Spec: infrav1.StackitClusterSpec{
		ProjectID:            infrav1.ID(cloud.ProjectID()),
		Region:               fakestackit.DefaultRegion,
		CredentialsSecretRef: infrav1.SecretReference{Name: infrav1.ObjectName(key.Name)},
		Network:              infrav1.Network{ID: infrav1.ID(cloud.AddNetwork(key.Namespace+"-"+key.Name, "10.42.0.0/24"))},
		ControlPlaneEndpoint: infrav1.Endpoint{Host: "api.example.com"},
	}}
	g.Expect(controllerutil.SetOwnerReference(owner, cluster, kube.Scheme())).To(gomega.Succeed())
	g.Expect(kube.Create(t.Context(), cluster)).To(gomega.Succeed())
	return cluster
}
