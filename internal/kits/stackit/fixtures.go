package stackit

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	fake "github.com/seatrial/seatrial/fakecloud/stackit"
	"github.com/seatrial/seatrial/harness/object"
	infrav1 "github.com/seatrial/seatrial/operator/stackit/api/v1alpha1"
	"github.com/seatrial/seatrial/steps"
)

const keyEntry = "serviceaccount.json"

func (p *provider) Cluster(order steps.ClusterOrder) (client.Object, []client.Object) {
	cluster := &infrav1.StackitCluster{
		ObjectMeta: metav1.ObjectMeta{Namespace: order.Namespace, Name: order.Name},
		Spec: infrav1.StackitClusterSpec{
			ProjectID:             infrav1.ID(p.api.ProjectID()),
			Region:                fake.DefaultRegion,
			CredentialsSecretRef:  infrav1.SecretReference{Name: infrav1.ObjectName(order.Secret)},
			Network:               infrav1.Network{ID: infrav1.ID(p.networkID())},
			APIServerLoadBalancer: infrav1.LoadBalancer{Enabled: true},
		},
	}
	if !order.Bastion {
		return cluster, nil
	}
	cloudInit := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: order.Namespace, Name: order.Name + "-cloud-init"},
		Data:       map[string]string{"user-data": "#cloud-config\n"},
	}
	cluster.Spec.Bastion = infrav1.Bastion{
		Enabled:      true,
		ImageID:      infrav1.ID(p.api.ImageID()),
		MachineType:  "c2i.1",
		SSHKeyName:   fake.DefaultKeyPair,
		AllowedCIDRs: []string{"198.51.100.0/24"},
		CloudInitRef: &infrav1.CloudInitReference{Kind: "ConfigMap", Name: infrav1.ObjectName(cloudInit.Name), Key: "user-data"},
	}
	return cluster, []client.Object{cloudInit}
}

func (p *provider) Machine(cluster *unstructured.Unstructured) client.Object {
	return &infrav1.StackitMachine{Spec: infrav1.StackitMachineSpec{
		ImageID:     infrav1.ID(p.api.ImageID()),
		MachineType: "c2i.2",
		Network:     infrav1.Network{ID: infrav1.ID(object.Text(cluster, "spec", "network", "id"))},
	}}
}

func (p *provider) CredentialsSecret(cluster *unstructured.Unstructured) string {
	return object.Text(cluster, "spec", "credentialsSecretRef", "name")
}

func (p *provider) NewCredentials() steps.SecretData {
	return steps.SecretData{keyEntry: p.api.NewKey()}
}

func (p *provider) MalformedCredentials() steps.SecretData {
	return steps.SecretData{keyEntry: []byte("this is not a key")}
}

func (p *provider) Revoke(credentials steps.SecretData) error {
	return p.api.Revoke(credentials[keyEntry])
}

func (p *provider) Variables() map[string]func() string {
	return map[string]func() string{
		"SERVICE_ACCOUNT_KEY": func() string { return string(p.api.NewKey()) },
		"PROJECT_ID":          p.api.ProjectID,
		"NETWORK_ID":          p.networkID,
		"IMAGE_ID":            p.api.ImageID,
	}
}
