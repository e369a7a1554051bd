package linode

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/operator/linode/api/v1alpha2"
)

func newCluster(_ cloud.Fake, request script.ClusterRequest) (client.Object, []client.Object) {
	return &v1alpha2.LinodeCluster{
		ObjectMeta: metav1.ObjectMeta{Namespace: request.Namespace, Name: request.Name},
		Spec: v1alpha2.LinodeClusterSpec{
			Region:         "us-ord",
			Network:        v1alpha2.Network{LoadBalancerType: v1alpha2.LoadBalancerNodeBalancer},
			CredentialsRef: &corev1.SecretReference{Name: request.Secret},
		},
	}, nil
}

func newMachine(_ cloud.Fake, cluster *unstructured.Unstructured) client.Object {
	return &v1alpha2.LinodeMachine{Spec: v1alpha2.LinodeMachineSpec{Region: object.Text(cluster, "spec", "region"), Type: "g6-standard-2"}}
}

func credentialsSecret(cluster *unstructured.Unstructured) string {
	return object.Text(cluster, "spec", "credentialsRef", "name")
}
