package config

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"
)

// build returns what kustomize makes of a folder, by kind and name.
func build(g gomega.Gomega, folder string) map[string][]byte {
	resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), folder)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	built := map[string][]byte{}
	for _, resource := range resources.Resources() {
		built[resource.GetKind()+" "+resource.GetName()] = []byte(resource.MustYaml())
	}
	return built
}

func TestTheWebhookComponentGivesTheManagerItsCertificate(t *testing.T) {
	g, overlay := gomega.NewWithT(t), t.TempDir()
	g.Expect(os.CopyFS(filepath.Join(overlay, "config"), os.DirFS("."))).To(gomega.Succeed())
	g.Expect(os.WriteFile(filepath.Join(overlay, "kustomization.yaml"),
		[]byte("{resources: [config], components: [config/clusterstack/webhook]}"), 0o600)).To(gomega.Succeed())
	built := build(g, overlay)

	var deployment appsv1.Deployment
	g.Expect(yaml.UnmarshalStrict(built["Deployment seatrial-manager"], &deployment)).To(gomega.Succeed())
	pod := deployment.Spec.Template.Spec
	g.Expect(pod.Containers[0].Args).To(gomega.ContainElements("--leader-elect", "--webhook-cert-dir="+pod.Containers[0].VolumeMounts[0].MountPath))
	g.Expect(string(built["Certificate seatrial-webhooks"])).To(gomega.ContainSubstring("secretName: " + pod.Volumes[0].Secret.SecretName + "\n"))
	g.Expect(built).To(gomega.And(gomega.HaveKey("Service seatrial-webhooks"), gomega.HaveKey("ValidatingWebhookConfiguration seatrial-clusterstack")))
}

// The list of resources is kept by hand, so this is what notices a new CRD or family.
func TestKustomizeDeploysEveryCRDAndBindsEveryRole(t *testing.T) {
	g := gomega.NewWithT(t)
	built := build(g, ".")

	var deployment appsv1.Deployment
	g.Expect(yaml.UnmarshalStrict(built["Deployment seatrial-manager"], &deployment)).To(gomega.Succeed())
	pod := deployment.Spec.Template.Spec
	g.Expect(pod.Containers).To(gomega.ConsistOf(gomega.HaveField("Image", "seatrial-manager:dev")))
	account := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: deployment.Namespace, Name: pod.ServiceAccountName}

	crds, errCRDs := fs.Glob(FS, "*/crd/*.yaml")
	roles, errRoles := fs.Glob(FS, "*/rbac/*.yaml")
	g.Expect(roles, errCRDs, errRoles).NotTo(gomega.BeEmpty())
	for _, file := range append(crds, roles...) {
		var generated metav1.PartialObjectMetadata
		text, err := FS.ReadFile(file)
		g.Expect(yaml.Unmarshal(text, &generated), err).To(gomega.Succeed())
		g.Expect(built[generated.Kind+" "+generated.Name]).NotTo(gomega.BeEmpty(), "add %s to kustomization.yaml", file)
		if generated.Kind == "ClusterRole" {
			var binding rbacv1.ClusterRoleBinding
			g.Expect(yaml.UnmarshalStrict(built["ClusterRoleBinding "+generated.Name], &binding)).To(gomega.Succeed())
			g.Expect(binding.RoleRef.Name).To(gomega.Equal(generated.Name), "bind %s in manager/bindings.yaml", file)
			g.Expect(binding.Subjects).To(gomega.ConsistOf(account))
		}
	}
}
