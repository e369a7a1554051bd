package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	"sigs.k8s.io/cluster-api/cmd/clusterctl/client/yamlprocessor"
	"sigs.k8s.io/kustomize/kyaml/kio"
)

func TestEachCloudIsAProviderOfItsOwn(t *testing.T) {
	g := gomega.NewWithT(t)
	r := release{version: "v0.1.2", image: "example/manager:v0.1.2", config: "../../operator/config", out: t.TempDir()}
	g.Expect(r.write()).To(gomega.Succeed())
	for cloud, own := range map[string]string{
		"linode": "CustomResourceDefinition linodevpcs.infrastructure.cluster.x-k8s.io", "stackit": "ValidatingAdmissionPolicy seatrial-stackit-templates",
	} {
		folder := filepath.Join(r.out, "infrastructure-"+cloud, r.version)
		for _, name := range []string{metadataFile, "cluster-template.yaml", "cluster-template-topology.yaml", "clusterclass-" + cloud + "-kubeadm.yaml"} {
			g.Expect(filepath.Join(folder, name)).To(gomega.BeARegularFile())
		}
		text, err := os.ReadFile(filepath.Join(folder, "infrastructure-components.yaml"))
		g.Expect(string(text), err).To(gomega.And(gomega.ContainSubstring("image: "+r.image), gomega.ContainSubstring("- --controllers="+cloud)))
		unset := func(string) (string, error) { return "", errors.New("not set") }
		g.Expect(yamlprocessor.NewSimpleProcessor().Process(text, unset)).To(gomega.Equal(text), "clusterctl's substitution must change nothing")

		objects, err := kio.FromBytes(text)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		namespace := "seatrial-" + cloud + "-system"
		var names []string
		for _, o := range objects {
			names = append(names, o.GetKind()+" "+o.GetName())
			g.Expect(o.GetLabels()).To(gomega.HaveKeyWithValue("cluster.x-k8s.io/provider", "infrastructure-"+cloud))
			g.Expect(o.GetNamespace()).To(gomega.BeElementOf("", namespace))
		}
		g.Expect(names).To(gomega.ContainElements(own, "Namespace "+namespace, "Deployment seatrial-manager", "ClusterRole seatrial-"+cloud, "ClusterRoleBinding seatrial-"+cloud))
		g.Expect(names).NotTo(gomega.ContainElement(gomega.ContainSubstring("shootstatus")))
	}
}

func TestAVersionThatClusterctlWouldRefuse(t *testing.T) {
	for version, wanted := range map[string]string{"": "not a version", "0.1.0": "not a version", "../..": "not a version", "v9.0.0": "no release series 9.0"} {
		gomega.NewWithT(t).Expect(release{version: version, out: t.TempDir()}.write()).To(gomega.MatchError(gomega.ContainSubstring(wanted)))
	}
}
