package conform

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gobuffalo/flect"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/seatrial/seatrial/internal/kube/manifests"
)

const infrastructureGroup = "infrastructure.cluster.x-k8s.io"

// everyCRD fails with what is wrong with each CRD, and otherwise passes with the evidence.
func everyCRD(p *Provider, evidence string, wrong func(*crd) string) finding {
	var faults []string
	for _, c := range p.crds() {
		if fault := wrong(c); fault != "" {
			faults = append(faults, kindOf(c)+" "+fault)
		}
	}
	if len(faults) > 0 {
		return finding{Failed, strings.Join(faults, "\n")}
	}
	return finding{Passed, fmt.Sprintf("%d CRDs %s", len(p.crds()), evidence)}
}

func namespaced(p *Provider) finding {
	return everyCRD(p, "have the scope Namespaced", func(c *crd) string {
		if c.Spec.Scope != apiextensionsv1.NamespaceScoped {
			return fmt.Sprintf("has the scope %q", c.Spec.Scope)
		}
		return ""
	})
}

func crdName(p *Provider) finding {
	return everyCRD(p, "have the names that Cluster API looks up", func(c *crd) string {
		if wanted := flect.Pluralize(strings.ToLower(kindOf(c))) + "." + c.Spec.Group; c.Name != wanted {
			return fmt.Sprintf("is defined by %s, and Cluster API looks for %s", c.Name, wanted)
		}
		return ""
	})
}

func listKind(p *Provider) finding {
	return everyCRD(p, "have such a list kind", func(c *crd) string {
		// The API server fills in one that is left out.
		if given := c.Spec.Names.ListKind; given != "" && given != kindOf(c)+"List" {
			return "has the list kind " + given
		}
		return ""
	})
}

func contractLabel(p *Provider) finding {
	contract, versions := contractOf(p.cluster)
	return everyCRD(p, fmt.Sprintf("are labelled, as %s%s: %s", labelPrefix, contract, strings.Join(versions, "_")), func(c *crd) string {
		contract, versions := contractOf(c)
		if contract == "" {
			return "has no label " + labelPrefix + contracts[0] + "; if kustomize adds it, give it in the profile's crdLabels"
		}
		for _, version := range versions {
			if !slices.ContainsFunc(c.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Name == version && v.Served }) {
				return fmt.Sprintf("does not serve %q, which its label %s%s names", version, labelPrefix, contract)
			}
		}
		return ""
	})
}

func contractFields(p *Provider) finding {
	if p.machine == nil {
		return finding{Failed, "there is no machine kind to go with " + kindOf(p.cluster)}
	}
	return everyCRD(p, "have the fields of their contract", func(c *crd) string {
		contract, _ := contractOf(c)
		provisioned, domains := "status.initialization.provisioned", "array"
		if contract == "v1beta1" {
			provisioned, domains = "status.ready", "object"
		}
		for _, path := range map[*crd][]string{p.cluster: {provisioned}, p.machine: {provisioned, "spec.providerID"}}[c] {
			if field(c, path) == nil {
				return "has no " + path
			}
		}
		if f := field(c, "status.failureDomains"); f != nil && f.XPreserveUnknownFields == nil && f.Type != domains {
			return fmt.Sprintf("has an %s as status.failureDomains, where its contract has an %s", f.Type, domains)
		}
		return ""
	})
}

func clusterctlMetadata(p *Provider) finding {
	if p.metadata == nil {
		return finding{NotApplicable, "there is no metadata.yaml beside the profile"}
	}
	type series struct {
		Major, Minor int
		Contract     string
	}
	var metadata struct{ ReleaseSeries []series }
	if err := yaml.Unmarshal(p.metadata, &metadata); err != nil {
		return finding{Failed, "metadata.yaml: " + err.Error()}
	}
	if len(metadata.ReleaseSeries) == 0 {
		return finding{Failed, "metadata.yaml has no releaseSeries"}
	}
	newest := slices.MaxFunc(metadata.ReleaseSeries, func(a, b series) int { return cmp.Or(a.Major-b.Major, a.Minor-b.Minor) })
	promise := fmt.Sprintf("%s, which metadata.yaml names for %d.%d", newest.Contract, newest.Major, newest.Minor)
	return everyCRD(p, "are labelled for "+promise, func(c *crd) string {
		if c.Labels[labelPrefix+newest.Contract] == "" {
			return "is not labelled for " + promise
		}
		return ""
	})
}

func coreAccess(p *Provider) finding {
	if !slices.ContainsFunc(p.crds(), func(c *crd) bool { return c.Spec.Group != infrastructureGroup }) {
		return finding{NotApplicable, "the group is " + infrastructureGroup}
	}
	var rules []rbacv1.PolicyRule
	if p.profile != nil {
		rules = p.profile.Manifests.CoreRules
	}
	covers := func(granted []string, wanted string) bool {
		return slices.Contains(granted, wanted) || slices.Contains(granted, "*")
	}
	return everyCRD(p, "are open to Cluster API", func(c *crd) string {
		verbs := []string{"get", "list", "watch", "patch", "update"}
		if c == p.cluster || c == p.machine {
			verbs = append(verbs, "create", "delete")
		}
		lacking := slices.DeleteFunc(verbs, func(verb string) bool {
			return c.Spec.Group == infrastructureGroup || slices.ContainsFunc(rules, func(r rbacv1.PolicyRule) bool {
				return covers(r.Verbs, verb) && covers(r.APIGroups, c.Spec.Group) && covers(r.Resources, c.Spec.Names.Plural) && len(r.ResourceNames) == 0
			})
		})
		if len(lacking) > 0 {
			return fmt.Sprintf("needs a ClusterRole in the profile's rbac, labelled %s, that allows %s", manifests.AggregateLabel, strings.Join(lacking, ", "))
		}
		return ""
	})
}

func machineTemplate(p *Provider) finding {
	if p.machine == nil || p.machineTemplate == nil {
		return finding{Failed, "there is no machine template to go with " + kindOf(p.cluster)}
	}
	return stamps(p.machineTemplate, p.machine)
}

func clusterTemplate(p *Provider) finding {
	if why := noClusterClass(p); why != "" {
		return finding{NotApplicable, why}
	}
	return stamps(p.clusterTemplate, p.cluster)
}

// stamps checks that what a template can say is something its kind accepts.
func stamps(template, made *crd) finding {
	const path = "spec.template.spec"
	pattern, spec := field(template, path), field(made, "spec")
	if pattern == nil || spec == nil {
		return finding{Failed, fmt.Sprintf("%s needs a %s, and %s a spec", kindOf(template), path, kindOf(made))}
	}
	for _, name := range slices.Sorted(maps.Keys(pattern.Properties)) {
		if field(made, "spec."+name) == nil {
			return finding{Failed, fmt.Sprintf("%s has %s.%s, which a %s cannot have", kindOf(template), path, name, kindOf(made))}
		}
	}
	for _, name := range spec.Required {
		if field(template, path+"."+name) == nil {
			return finding{Failed, fmt.Sprintf("a %s needs spec.%s, which %s cannot give", kindOf(made), name, kindOf(template))}
		}
	}
	return finding{Passed, fmt.Sprintf("%s has a %s that fits a %s", kindOf(template), path, kindOf(made))}
}
