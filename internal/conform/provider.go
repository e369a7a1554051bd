package conform

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/internal/profile"
)

type crd = apiextensionsv1.CustomResourceDefinition

// Provider is an infrastructure provider, as far as its files tell.
type Provider struct {
	// Cloud is its word in steps.
	Cloud string
	// profile is nil for a built-in provider.
	profile *profile.Profile
	// Each of these is nil if there is no such kind.
	cluster, machine, clusterTemplate, machineTemplate *crd
	// metadata is clusterctl's metadata.yaml. Nil means that there is none.
	metadata []byte
}

// Builtin returns a provider whose controllers run in this process.
func Builtin(cloud string, load manifests.Loader, metadata []byte) (*Provider, error) {
	own, err := load()
	if err != nil {
		return nil, err
	}
	p := &Provider{Cloud: cloud, metadata: metadata}
	return p, p.choose(own.CRDs)
}

// Outside returns the provider of a profile, with the metadata.yaml beside that if there is one.
func Outside(outside *profile.Profile) (*Provider, error) {
	p := &Provider{Cloud: outside.Cloud, profile: outside}
	metadata, err := os.ReadFile(filepath.Join(filepath.Dir(outside.Path), "metadata.yaml"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	p.metadata = metadata
	return p, p.choose(outside.Manifests.CRDs)
}

// choose finds the contract's kinds. Where several end in Cluster, the cloud's own name decides, and then the shortest.
func (p *Provider) choose(all []*crd) error {
	rank := func(c *crd) int {
		if strings.EqualFold(kindOf(c), p.Cloud+"Cluster") {
			return 0
		}
		return len(kindOf(c))
	}
	clusters := slices.DeleteFunc(slices.Clone(all), func(c *crd) bool { return !strings.HasSuffix(kindOf(c), "Cluster") })
	if len(clusters) == 0 {
		return errors.New("no CRD's kind ends in Cluster, so this is not an infrastructure provider")
	}
	p.cluster = slices.MinFunc(clusters, func(a, b *crd) int { return rank(a) - rank(b) })
	sibling := func(suffix string) *crd {
		for _, c := range all {
			if kindOf(c) == strings.TrimSuffix(kindOf(p.cluster), "Cluster")+suffix {
				return c
			}
		}
		return nil
	}
	p.machine, p.clusterTemplate, p.machineTemplate = sibling("Machine"), sibling("ClusterTemplate"), sibling("MachineTemplate")
	return nil
}

// crds returns those of the contract's kinds that the provider has.
func (p *Provider) crds() []*crd {
	return slices.DeleteFunc([]*crd{p.cluster, p.machine, p.clusterTemplate, p.machineTemplate}, func(c *crd) bool { return c == nil })
}

func kindOf(c *crd) string { return c.Spec.Names.Kind }

// contracts are those that Cluster API accepts, the one it prefers first.
var contracts = []string{"v1beta2", "v1beta1"}

const labelPrefix = "cluster.x-k8s.io/"

// contractOf returns the contract that Cluster API follows for a CRD, and the versions in its label.
func contractOf(c *crd) (contract string, versions []string) {
	for _, contract := range contracts {
		if value := c.Labels[labelPrefix+contract]; value != "" {
			return contract, strings.Split(value, "_")
		}
	}
	return "", nil
}

// field returns the schema at a dotted path, or nil. The version is the one Cluster API uses, or else the stored one.
func field(c *crd, path string) *apiextensionsv1.JSONSchemaProps {
	_, labelled := contractOf(c)
	at := slices.IndexFunc(c.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return len(labelled) > 0 && v.Name == labelled[len(labelled)-1]
	})
	if at < 0 {
		at = slices.IndexFunc(c.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Storage })
	}
	if at < 0 || c.Spec.Versions[at].Schema == nil {
		return nil
	}
	schema := c.Spec.Versions[at].Schema.OpenAPIV3Schema
	for name := range strings.SplitSeq(path, ".") {
		if schema == nil {
			return nil
		}
		if next, declared := schema.Properties[name]; declared {
			schema = &next
		} else if open := schema.XPreserveUnknownFields; open == nil || !*open {
			return nil
		}
	}
	return schema
}
