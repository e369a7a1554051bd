package conform

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/templates"
)

func ours(t *testing.T, cloud string) *Provider {
	t.Helper()
	metadata, err := templates.FS.ReadFile("metadata.yaml")
	if err != nil {
		t.Fatal(err)
	}
	p, err := Builtin(cloud, manifests.Embedded(os.DirFS("../../operator/config"), strings.ToLower(cloud)), metadata)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func gradeOf(t *testing.T, p *Provider, rule string) *Grade {
	t.Helper()
	plan, err := NewPlan([]*Provider{p}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return plan.Grades[slices.IndexFunc(plan.Grades, func(g *Grade) bool { return g.Name == rule })]
}

func inOwnGroup(verbs ...string) func(*Provider) {
	return func(p *Provider) {
		p.machine.Spec.Group = "example.com"
		p.profile = &profile.Profile{Manifests: &manifests.Set{CoreRules: []rbacv1.PolicyRule{{Verbs: verbs, APIGroups: []string{"example.com"}, Resources: []string{"stackitmachines"}}}}}
	}
}

func TestStaticChecks(t *testing.T) {
	const label = "cluster.x-k8s.io/v1beta2"
	for _, c := range []struct {
		rule   string
		change func(*Provider)
		want   Verdict
		says   string
	}{
		{"namespaced", func(p *Provider) { p.machineTemplate.Spec.Scope = apiextensionsv1.ClusterScoped }, Failed, `StackitMachineTemplate has the scope "Cluster"`},
		{"crd-name", func(p *Provider) { p.cluster.Name = "sc." + infrastructureGroup }, Failed, "looks for stackitclusters."},
		{"list-kind", func(p *Provider) { p.machine.Spec.Names.ListKind = "Many" }, Failed, "has the list kind Many"},
		{"list-kind", func(p *Provider) { p.machine.Spec.Names.ListKind = "" }, Passed, "4 CRDs"},
		{"contract-label", func(p *Provider) { p.machine.Labels = nil }, Failed, "StackitMachine has no label"},
		{"contract-label", func(p *Provider) { p.cluster.Labels[label] = "v0_v1alpha1" }, Failed, `does not serve "v0"`},
		{"contract-label", func(p *Provider) { p.cluster.Spec.Versions[0].Served = false }, Failed, `does not serve "v1alpha1"`},
		{"contract-fields", func(p *Provider) { p.machine = nil }, Failed, "no machine kind"},
		{"contract-fields", func(p *Provider) { delete(field(p.machine, "spec").Properties, "providerID") }, Failed, "has no spec.providerID"},
		{"contract-fields", func(p *Provider) { delete(field(p.cluster, "status").Properties, "initialization") }, Failed, "has no status.initialization.provisioned"},
		{"contract-fields", func(p *Provider) {
			p.cluster.Labels = map[string]string{"cluster.x-k8s.io/v1beta1": "v1alpha1"}
			field(p.cluster, "status").Properties["ready"] = apiextensionsv1.JSONSchemaProps{Type: "boolean"}
		}, Failed, "where its contract has an object"},
		{"clusterctl-metadata", func(p *Provider) { p.metadata = nil }, NotApplicable, "no metadata.yaml"},
		{"clusterctl-metadata", func(p *Provider) { p.metadata = []byte("releaseSeries: 3") }, Failed, "metadata.yaml: "},
		{"clusterctl-metadata", func(p *Provider) {
			p.metadata = []byte("releaseSeries: [{major: 1, minor: 0, contract: v1beta1}, {major: 0, minor: 9, contract: v1beta2}]")
		}, Failed, "not labelled for v1beta1, which metadata.yaml names for 1.0"},
		{"clusterctl-metadata", func(p *Provider) {
			p.metadata = []byte("\ufeff# Saved on Windows\r\nreleaseSeries:\r\n- major: 0\r\n  minor: 1\r\n  contract: v1beta2\r\n")
		}, Passed, "v1beta2"},
		{"core-access", inOwnGroup("get", "list", "watch"), Failed, "allows patch, update, create, delete"},
		{"core-access", inOwnGroup("*"), Passed, "open to Cluster API"},
		{"machine-template", func(p *Provider) { p.machineTemplate = nil }, Failed, "no machine template"},
		{"machine-template", func(p *Provider) { clear(field(p.machineTemplate, "spec.template").Properties) }, Failed, "needs a spec.template.spec"},
		{"machine-template", func(p *Provider) { delete(field(p.machine, "spec").Properties, "imageID") }, Failed, "which a StackitMachine cannot have"},
		{"cluster-template", func(p *Provider) { clear(field(p.clusterTemplate, "spec.template.spec").Properties) }, Failed, "cannot give"},
		{"cluster-template", func(p *Provider) { p.clusterTemplate = nil }, NotApplicable, "no cluster template"},
		{"template-dry-run", func(p *Provider) { p.clusterTemplate = nil }, NotApplicable, "no cluster template"},
		{"provider-id", func(p *Provider) { p.machine.Labels = nil }, NotRun, "while contract-label fails"},
	} {
		p := ours(t, "STACKIT")
		c.change(p)
		grade := gradeOf(t, p, c.rule)
		if evidence := strings.Join(grade.Evidence(), "\n"); grade.Verdict() != c.want || !strings.Contains(evidence, c.says) {
			t.Errorf("%s: want %s with %q, got %s with %q", c.rule, c.want, c.says, grade.Verdict(), evidence)
		}
	}
}

func TestOnlyABrokenMustFailsTheRunUnlessStrict(t *testing.T) {
	g := gomega.NewWithT(t)
	for level, binds := range map[Level]bool{must: true, mustIf: true, should: false, may: false, flow: false, derived: false} {
		grade := Grade{Rule: Rule{Level: level}, findings: []finding{{Verdict: Failed}, {Verdict: Passed}}}
		g.Expect(grade.Breaks(false)).To(gomega.Equal(binds), string(level))
		g.Expect(grade.Breaks(true)).To(gomega.BeTrue())
		grade.Waived = true
		g.Expect(grade.Breaks(true)).To(gomega.BeFalse())
	}
}

func TestTheManualHasEveryRule(t *testing.T) {
	manual, err := os.ReadFile("../../docs/conform.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range Rules {
		if row := "| `" + r.Name + "` | " + string(r.Level) + " | " + r.Says + " |"; !strings.Contains(string(manual), row) {
			t.Errorf("docs/conform.md lacks %s", row)
		}
	}
}
