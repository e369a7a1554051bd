package steps

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/profile"
)

// Kit joins one family's controllers, fake and fixtures.
type Kit struct {
	world.Family
	// Cloud is the word for the kit's cloud in steps, and the name of its fake.
	// Its Join then returns a Provider. Unset means that the family has no cloud.
	Cloud string
	// LateFakes adds to a cloud the fakes that the kit adds to a scenario's only on demand,
	// so that steps can be checked against them. Unset means that Join adds them all.
	LateFakes func(*fakecloud.Cloud)
	// Bastions is true if its clusters can have a bastion.
	Bastions bool
	// Fence keeps an outside operator for this cloud off the real one.
	Fence profile.Fence
	// Steps are the kit's own. Unset means none.
	Steps []Step
	// Lacks names the fixtures that its Provider cannot make. Unset means that it makes them all.
	Lacks Lacks
}

// Lacks holds, for each fixture that is missing, the mistake of writing a step that needs it.
type Lacks struct{ Cluster, Machine, Credentials error }

// SecretData is the content of a Secret.
type SecretData = map[string][]byte

// Provider is a family of infrastructure controllers, within one scenario.
type Provider interface {
	world.Member
	// URL returns the base URL of the fake.
	URL() (string, error)
	// Cluster returns an infrastructure cluster with a load balancer, and the
	// other objects it needs. It makes whatever must already exist in the cloud.
	Cluster(ClusterOrder) (infrastructure client.Object, others []client.Object)
	// Machine returns an unnamed infrastructure machine for a cluster.
	Machine(infrastructureCluster *unstructured.Unstructured) client.Object
	// CredentialsSecret returns the name of the Secret that a cluster uses, or "".
	CredentialsSecret(infrastructureCluster *unstructured.Unstructured) string
	// NewCredentials returns credentials that the cloud accepts.
	NewCredentials() SecretData
	// MalformedCredentials returns credentials that the operator cannot read.
	MalformedCredentials() SecretData
	// Revoke makes the cloud refuse credentials from NewCredentials.
	Revoke(SecretData) error
	// Variables returns what manifests can write as ${NAME}. Each is asked for at most once.
	Variables() map[string]func() string
}

// ClusterOrder is what a step asks of Provider.Cluster.
type ClusterOrder struct {
	Namespace, Name string
	// Secret is the name of the Secret with its credentials.
	Secret  string
	Bastion bool
}
