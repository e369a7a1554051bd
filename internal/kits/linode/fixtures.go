package linode

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
	"github.com/seatrial/seatrial/steps"
)

const tokenEntry = "apiToken"

func (p *provider) Cluster(order steps.ClusterOrder) (client.Object, []client.Object) {
	return &v1alpha2.LinodeCluster{
		ObjectMeta: metav1.ObjectMeta{Namespace: order.Namespace, Name: order.Name},
		Spec: v1alpha2.LinodeClusterSpec{
			Region:         "us-ord",
			Network:        v1alpha2.Network{LoadBalancerType: v1alpha2.LoadBalancerNodeBalancer},
			CredentialsRef: &corev1.SecretReference{Name: order.Secret},
		},
	}, nil
}

func (p *provider) Machine(cluster *unstructured.Unstructured) client.Object {
	return &v1alpha2.LinodeMachine{Spec: v1alpha2.LinodeMachineSpec{Region: object.Text(cluster, "spec", "region"), Type: "g6-standard-2"}}
}

func (p *provider) CredentialsSecret(cluster *unstructured.Unstructured) string {
	return object.Text(cluster, "spec", "credentialsRef", "name")
}

func (p *provider) NewCredentials() steps.SecretData {
	return steps.SecretData{tokenEntry: []byte(p.api.NewToken())}
}

func (p *provider) MalformedCredentials() steps.SecretData {
	return steps.SecretData{"note": []byte("there is no token here")}
}

func (p *provider) Revoke(credentials steps.SecretData) error {
	return p.api.Revoke(string(credentials[tokenEntry]))
}

func (p *provider) Variables() map[string]func() string {
	return map[string]func() string{"CLOUD_TOKEN": p.api.NewToken}
}
