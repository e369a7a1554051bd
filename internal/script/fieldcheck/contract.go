package fieldcheck

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// contractFields holds what Cluster API's contract, in either version, lets an infrastructure object have.
// A scenario for any provider may ask about these, whether or not this provider has them.
var contractFields = map[string]reflect.Type{
	"Cluster": reflect.TypeFor[struct {
		Spec struct {
			ControlPlaneEndpoint clusterv1.APIEndpoint `json:"controlPlaneEndpoint"`
		} `json:"spec"`
		Status struct {
			contractStatus
			// It is a map in one version, and a list in the other.
			FailureDomains any `json:"failureDomains"`
		} `json:"status"`
	}](),
	"Machine": reflect.TypeFor[struct {
		Spec struct {
			ProviderID    string `json:"providerID"`
			FailureDomain string `json:"failureDomain"`
		} `json:"spec"`
		Status struct {
			contractStatus
			Addresses     []clusterv1.MachineAddress `json:"addresses"`
			FailureDomain string                     `json:"failureDomain"`
			Interruptible bool                       `json:"interruptible"`
		} `json:"status"`
	}](),
}

type contractStatus struct {
	Ready          bool `json:"ready"`
	Initialization struct {
		Provisioned bool `json:"provisioned"`
	} `json:"initialization"`
	Conditions     []metav1.Condition `json:"conditions"`
	FailureReason  string             `json:"failureReason"`
	FailureMessage string             `json:"failureMessage"`
}
