package clustersteps

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

// provider is the fixtures of one cloud together with its fake, within one scenario.
type provider struct {
	fixtures script.Fixtures
	fake     cloud.Fake
}

func providerWith(s *script.Scene, fixtures script.Fixtures) provider {
	return provider{fixtures, s.World.Cloud.Fake(fixtures.Cloud)}
}

// providerOf returns the provider whose operator reconciles a kind, if there is one with fixtures.
func providerOf(s *script.Scene, kind schema.GroupKind) (provider, bool) {
	family, reconciled := s.World.Blueprint.FamilyOf(kind)
	fixtures, found := s.Script.Vocabulary.Subject.FixturesOf(family.Cloud)
	return providerWith(s, fixtures), reconciled && found
}

func (p provider) machine(infrastructureCluster *unstructured.Unstructured) client.Object {
	return p.fixtures.Machine(p.fake, infrastructureCluster)
}

// secretOf returns the name of the Secret with a cluster's credentials.
func (p provider) secretOf(cluster object.Key, infrastructure *unstructured.Unstructured) string {
	if p.fixtures.CredentialsSecret == nil {
		return defaultSecret(cluster)
	}
	return cmp.Or(p.fixtures.CredentialsSecret(infrastructure), defaultSecret(cluster))
}

// newCredentials returns no data if the fake checks none.
func (p provider) newCredentials() cloud.Credentials {
	if p.fake.Issuer == nil {
		return nil
	}
	return p.fake.Issuer.NewCredentials()
}

func (p provider) malformedCredentials() cloud.Credentials {
	if p.fake.Malformed == nil {
		return cloud.Credentials{"note": []byte("there are no credentials here")}
	}
	return p.fake.Malformed
}

// chosenFixtures returns those of the step's <cloud>, or else the default ones.
func chosenFixtures(a *script.Args) script.Fixtures {
	fixtures, _ := a.Vocabulary.Subject.FixturesOf(a.CloudName())
	return fixtures
}

// needCluster refuses the step unless there is a fixture for a cluster.
func needCluster(a *script.Args) {
	if f := chosenFixtures(a); f.Cluster == nil && f.ClusterFile == nil {
		a.Refuse(errors.New("this step needs " + f.Origin + "Cluster; without it, apply the cluster's manifests"))
	}
}

// needMachine refuses the step unless there is a fixture for a machine.
func needMachine(a *script.Args) {
	if f := chosenFixtures(a); f.Machine == nil {
		a.Refuse(errors.New("this step needs " + f.Origin + "Machine; without it, apply the machine's manifests"))
	}
}

// needIssuer refuses the step unless the cloud checks credentials.
func needIssuer(a *script.Args) {
	if !slices.Contains(a.Vocabulary.Issuers, a.CloudName()) {
		a.Refuse(errors.New("this step needs a fake that checks credentials, which in Go is a seatrial.Issuer"))
	}
}

var clusterOption = regexp.MustCompile(`\ban? (\w+)`)

// clusterOptions reads what the <extras> of a step ask a cluster to come with, credentials aside.
func clusterOptions(a *script.Args, fixtures script.Fixtures) (options []string) {
	for _, found := range clusterOption.FindAllStringSubmatch(strings.ToLower(a.Value("extras")), -1) {
		at := slices.IndexFunc(fixtures.ClusterOptions, func(option string) bool { return objectref.NamesKind(found[1], option) })
		if at < 0 {
			a.Refuse(fmt.Errorf("a %s cluster cannot have %s; its options are: %s", fixtures.Cloud, found[0], cmp.Or(strings.Join(fixtures.ClusterOptions, ", "), "none")))
			return nil
		}
		options = append(options, fixtures.ClusterOptions[at])
	}
	return options
}

// infrastructureOf returns a Cluster's infrastructure cluster, as it is or last was, and its provider.
func infrastructureOf(s *script.Scene, cluster object.Key) (*unstructured.Unstructured, provider, error) {
	if s.Last(cluster) == nil {
		return nil, provider{}, objectref.NeverExisted(s, cluster)
	}
	key, _ := object.Infrastructure(s.Last(cluster))
	found, ok := providerOf(s, key.GroupKind())
	if !ok || s.Last(key) == nil {
		return nil, provider{}, fmt.Errorf("%s has no infrastructure cluster of the operator's", cluster)
	}
	return s.Last(key), found, nil
}
