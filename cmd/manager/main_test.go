package main

import (
	"os"
	"testing"
	"time"
	_ "time/tzdata" // for a manager in another time zone

	gardenv1 "github.com/gardener/gardener/pkg/apis/core/v1beta1"
	"github.com/onsi/gomega"
	configv1 "github.com/openshift/api/config/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
)

// The harness replaces the manager's cache and queue, so only this test sees the controllers on the real ones.
// The manager runs as the service account that kustomize deploys.
func TestManagerProcess(t *testing.T) {
	s := startSite(t, "system:serviceaccount:seatrial-system:seatrial-manager")
	s.deploy(t)
	s.install(t, nil, "internal/kits/corecluster/crd/openshift.yaml", "internal/kits/shootstatus/seed/crd")
	account := "--kubeconfig=" + s.kubeconfig(t)

	t.Run("a family that was asked for needs its CRDs", func(t *testing.T) {
		g := newGomega(t)
		manager := startManager(t, nil, account, "--controllers=linode")
		g.Expect(manager.exitCode(g)).To(gomega.Equal(1))
		g.Expect(manager.said()).To(gomega.Equal("manager: cannot run linode: the kind LinodeCluster.infrastructure.cluster.x-k8s.io is not installed\n"))
	})
	cloud, env := startCloud(t)
	t.Run("managers take turns if their work overlaps, however the flags spell it", func(t *testing.T) {
		add := func(namespace, name, filter string) *infrav1.StackitCluster {
			return addCluster(t, s, cloud, client.ObjectKey{Namespace: namespace, Name: name}, filter)
		}
		testReplicas(t, s, add, func(work ...string) *process {
			return startManager(t, env, append(work, account, "--leader-elect", "--leader-election-namespace=seatrial-system")...)
		})
	})
	t.Run("by default it runs the families that are installed", func(t *testing.T) {
		g, garden := newGomega(t), startGarden(t)
		manager := startManager(t, append(env, "RELEASE_VERSION=4.99", "TZ=Asia/Tokyo"), account,
			"--core-cluster-namespace=default", "--seed-name=seed", "--garden-kubeconfig="+garden.kubeconfig(t))
		g.Eventually(manager.said).Should(gomega.ContainSubstring(`"msg":"Running controllers","families":"stackit,corecluster,shootstatus"`))
		g.Expect(manager.said()).To(gomega.ContainSubstring(`"family":"linode","because":"the kind LinodeCluster`))
		testShootStatus(t, s, garden)
		testCoreCluster(t, s)
		g.Expect(get(t, manager.metrics+"/metrics")).To(gomega.And(
			gomega.ContainSubstring(`max_concurrent_reconciles{controller="corecluster"} 1`+"\n"),
			gomega.ContainSubstring(`max_concurrent_reconciles{controller="shoot-status"} 5`+"\n")))
		manager.terminate(g)
	})
	t.Run("a ClusterStack is installed from GitHub, and guarded by the webhooks", func(t *testing.T) { testClusterStack(t, s, account) })
}

func newGomega(t *testing.T) gomega.Gomega {
	g := gomega.NewWithT(t)
	g.SetDefaultEventuallyTimeout(patience)
	g.SetDefaultEventuallyPollingInterval(50 * time.Millisecond)
	return g
}

// latest returns a function that reads an object again.
func latest[T client.Object](t *testing.T, s site, o T) func() (T, error) {
	return func() (T, error) {
		fresh := o.DeepCopyObject().(T)
		return fresh, s.Get(t.Context(), client.ObjectKeyFromObject(o), fresh)
	}
}

func testReplicas(t *testing.T, s site, add func(namespace, name, filter string) *infrav1.StackitCluster, start func(work ...string) *process) {
	g := newGomega(t)
	elsewhere, unlabelled, ours := add("kube-public", "a", "blue"), add("default", "b", "green"), add("default", "c", "blue")
	leader := start("--controllers=stackit", "--namespace=default", "--watch-filter=blue")
	g.Eventually(latest(t, s, ours)).Should(gomega.HaveField("Status.Ready", true))
	g.Expect(get(t, leader.probes+"/healthz")).To(gomega.Equal("ok"))
	g.Expect(get(t, leader.metrics+"/metrics")).To(gomega.ContainSubstring(`controller="stackitcluster"`))
	g.Expect(leader.said()).To(gomega.ContainSubstring(`"families":"stackit"`))

	standby := start("--namespace=default", "--watch-filter=blue")
	g.Eventually(standby.said).Should(gomega.MatchRegexp(`(?i)attempting to acquire leader lease`))
	g.Eventually(get).WithArguments(t, standby.probes+"/readyz").Should(gomega.Equal("ok"))
	neighbour := start("--namespace=default", "--watch-filter=red")
	g.Eventually(latest(t, s, add("default", "e", "red"))).Should(gomega.HaveField("Status.Ready", true))
	g.Eventually(latest(t, s, add("default", "d", "blue"))).Should(gomega.HaveField("Status.Ready", true))
	g.Expect(standby.said()).NotTo(gomega.ContainSubstring("Starting workers"))

	leader.terminate(g)
	g.Expect(s.Delete(t.Context(), ours)).To(gomega.Succeed())
	g.Eventually(func() error { _, err := latest(t, s, ours)(); return err }).Should(gomega.Satisfy(apierrors.IsNotFound))
	g.Expect(standby.said()).To(gomega.ContainSubstring("Starting workers"))
	standby.terminate(g)
	neighbour.terminate(g)

	var leases coordinationv1.LeaseList
	g.Expect(s.List(t.Context(), &leases, client.InNamespace("seatrial-system"))).To(gomega.Succeed())
	g.Expect(leases.Items).To(gomega.ConsistOf(gomega.HaveField("Spec.HolderIdentity", gomega.HaveValue(gomega.BeEmpty()))))
	for _, untouched := range []*infrav1.StackitCluster{elsewhere, unlabelled} {
		g.Expect(latest(t, s, untouched)()).To(gomega.HaveField("ResourceVersion", untouched.ResourceVersion))
	}
}

func startGarden(t *testing.T) site {
	garden := startSite(t, "seed")
	garden.install(t, nil, "internal/kits/shootstatus/garden/crd")
	role, err := os.ReadFile("../../operator/config/shootstatus/garden/rbac/role.yaml")
	newGomega(t).Expect(err).NotTo(gomega.HaveOccurred())
	garden.create(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: seed},
		subjects: [{kind: User, name: seed}], roleRef: {kind: ClusterRole, name: `+garden.create(t, string(role)).GetName()+`}}`)
	return garden
}

// The hash has a time in it, which the manager's own zone must not change.
func testShootStatus(t *testing.T, seed, garden site) {
	garden.create(t, `{apiVersion: core.gardener.cloud/v1beta1, kind: Shoot, metadata: {namespace: default, name: demo},
		spec: {seedName: seed, kubernetes: {version: 1.32.0},
			provider: {workers: [{name: a, updateStrategy: ManualInPlaceUpdate, machine: {image: {version: 1.1.2}}}]}},
		status: {technicalID: default, inPlaceUpdates: {pendingWorkerUpdates: {manualInPlaceUpdate: [a]}},
			credentials: {rotation: {serviceAccountKey: {phase: Preparing, lastInitiationTime: "2025-01-02T03:04:05Z"}}}}}`)
	seed.create(t, `{apiVersion: extensions.gardener.cloud/v1alpha1, kind: Cluster, metadata: {name: default},
		spec: {shoot: {metadata: {namespace: default, name: demo}}}}`)
	seed.create(t, `{apiVersion: extensions.gardener.cloud/v1alpha1, kind: Worker, metadata: {namespace: default, name: demo},
		status: {inPlaceUpdates: {workerPoolToHashMap: {a: bc0faa974226239a}}}}`)
	newGomega(t).Eventually(latest(t, garden, &gardenv1.Shoot{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "demo"}})).Should(gomega.And(
		gomega.HaveField("Status.InPlaceUpdates", gomega.BeNil()),
		gomega.HaveField("Annotations", gomega.HaveKeyWithValue("gardener.cloud/operation", "reconcile"))))
}

// The provider's CRD comes after the manager has started, which no scenario can arrange.
func testCoreCluster(t *testing.T, s site) {
	g := newGomega(t)
	s.create(t, `{apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster}, spec: {},
		status: {infrastructureName: core, platformStatus: {type: PowerVS}, apiServerInternalURI: "https://api-int.example"}}`)
	report := latest(t, s, &configv1.ClusterOperator{ObjectMeta: metav1.ObjectMeta{Name: "cluster-api"}})
	g.Eventually(report).Should(gomega.HaveField("Status.Conditions", gomega.ContainElement(gomega.And(
		gomega.HaveField("Type", configv1.OperatorProgressing), gomega.HaveField("Message", gomega.HaveSuffix("nor does its CRD"))))))

	s.install(t, nil, "internal/kits/corecluster/crd/providers.yaml")
	s.create(t, `{apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: IBMPowerVSCluster, metadata: {namespace: default, name: core}}`)
	g.Eventually(report).Should(gomega.HaveField("Status.Versions", gomega.ConsistOf(gomega.HaveField("Version", "4.99"))))
	g.Expect(latest(t, s, &clusterv1.Cluster{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "core"}})()).To(
		gomega.HaveField("Status.Conditions", gomega.ConsistOf(gomega.HaveField("Type", clusterv1.ClusterControlPlaneInitializedCondition))))
}
