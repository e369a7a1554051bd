package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/driver"
)

// Subject is what is under test. Its parts vary apart from each other: any
// operator can run against any clouds, with or without fixtures.
type Subject struct {
	Operator driver.Operator
	Clouds   []cloud.Definition
	// Fixtures holds those of each cloud that has any. The first are the default.
	Fixtures []Fixtures
	// MakesObjects is true if the operator is held to account for the Kubernetes objects that it makes, as it is for cloud resources.
	MakesObjects bool
	// Topics are its own additions to the vocabulary.
	Topics []Topic
	// OnDemandFakes add the fakes that its steps add to a scenario's cloud only when
	// they are needed. They are called outside any scenario, to check steps against those fakes.
	OnDemandFakes []func(*fakecloud.Cloud)
}

// Fixtures are the objects that steps such as `a cluster "demo"` make for one cloud.
// A step that needs one that is unset is refused.
type Fixtures struct {
	// Cloud is that cloud's name. It is empty for an operator that has none.
	Cloud string
	// Origin says where a fixture that is missing would have to be given.
	Origin string
	// AddToScheme adds the Go types of the fixtures. Unset means that the operator's families have.
	AddToScheme func(*runtime.Scheme) error

	// Cluster returns an infrastructure cluster with a load balancer, and the
	// other objects it needs. It makes whatever must already exist in the cloud.
	Cluster func(cloud.Fake, ClusterRequest) (infrastructure client.Object, others []client.Object)
	// ClusterOptions are the things that a step can ask a cluster to come with, each a single word.
	ClusterOptions []string
	// ClusterFile takes the place of Cluster in a step that names no cloud. Unset means that nothing does.
	ClusterFile *ClusterFile
	// Machine returns an unnamed infrastructure machine for a cluster.
	Machine func(fake cloud.Fake, infrastructureCluster *unstructured.Unstructured) client.Object
	// MachineFile takes the place of Machine. Unset means that nothing does.
	MachineFile *MachineFile
	// OneToken is true if clusters have no Secret, because the operator is started with one token for them all.
	// The fake's NewToken then always returns that.
	OneToken bool
	// CredentialsSecret returns the name of the Secret that a cluster uses, or "". Unset means the one that the step made.
	CredentialsSecret func(infrastructureCluster *unstructured.Unstructured) string
}

// ClusterRequest is what a step asks of Fixtures.Cluster.
type ClusterRequest struct {
	Namespace, Name string
	// Secret is the name of the Secret with its credentials.
	Secret string
	// Options are those of the ClusterOptions that it is to come with.
	Options []string
}

// FixturesOf returns those of a cloud. They are all unset if it has none.
func (s Subject) FixturesOf(cloudName string) (Fixtures, bool) {
	for _, f := range s.Fixtures {
		if f.Cloud == cloudName {
			return f, true
		}
	}
	return Fixtures{Cloud: cloudName, Origin: "the " + cloudName + " fixture "}, false
}

// CloudName reads a <cloud>. Without one it returns the default cloud, which is "" if the operator has none.
func (a *Args) CloudName() string {
	var names []string
	for _, definition := range a.Vocabulary.Subject.Clouds {
		if !a.Has("cloud") || strings.EqualFold(definition.Name, a.Value("cloud")) {
			return definition.Name
		}
		names = append(names, definition.Name)
	}
	if a.Has("cloud") {
		a.Refuse(fmt.Errorf("unknown cloud %q: the operator has %s", a.Value("cloud"), cmp.Or(strings.Join(names, " and "), "none")))
	}
	return ""
}

// VendorName is CloudName for a step about resources, whose <cloud> may also be a vendor that is served beside one.
func (a *Args) VendorName() string {
	for _, definition := range a.Vocabulary.Subject.Clouds {
		for _, vendor := range definition.Beside {
			if a.Has("cloud") && strings.EqualFold(vendor, a.Value("cloud")) {
				return vendor
			}
		}
	}
	return a.CloudName()
}

// CloudOf returns the cloud that a vendor is served beside. Any other name is returned as it is.
func (s Subject) CloudOf(vendor string) string {
	for _, definition := range s.Clouds {
		if slices.Contains(definition.Beside, vendor) {
			return definition.Name
		}
	}
	return vendor
}
