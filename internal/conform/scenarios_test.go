package conform

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/scenarios"
)

func TestOurProvidersKeepEveryRule(t *testing.T) {
	g := gomega.NewWithT(t)
	plan, err := NewPlan([]*Provider{ours(t, "STACKIT"), ours(t, "Linode")}, nil, nil)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	engine := engine.New(engine.Options{Subject: kits.Subject(), Progress: os.Stderr})
	g.Expect(plan.Run(t.Context(), engine, runner.Options{Settings: runner.Settings{Seed: runner.DefaultSeed}})).To(gomega.Succeed())
	var table strings.Builder
	g.Expect(Table{Strict: true, Verbose: true}.Print(&table, plan)).To(gomega.Succeed())
	g.Expect(plan.Breaks(true)).To(gomega.BeFalse(), table.String())

	var exempt []string
	for _, grade := range plan.Grades {
		if grade.Verdict() == NotApplicable {
			exempt = append(exempt, grade.Provider.folder()+" "+grade.Name)
		}
	}
	g.Expect(exempt).To(gomega.ConsistOf(
		"stackit core-access", "stackit endpoint-wait",
		"linode core-access", "linode endpoint-wait", "linode failure-domains", "linode placement", "linode placement-reported"))
}

func TestEveryScenarioJudgesOneRule(t *testing.T) {
	all, err := feature.Load(feature.Selection{FS: scenarios.Contract})
	if err != nil {
		t.Fatal(err)
	}
	for _, sc := range all {
		if judged := slices.DeleteFunc(slices.Clone(Rules), func(r Rule) bool { return !slices.Contains(sc.Tags, r.tag()) }); len(judged) != 1 {
			t.Errorf("%s judges %d rules", sc.Location(), len(judged))
		}
	}
}

func TestOnlyLinodeIsSparedASlowLoadBalancer(t *testing.T) {
	for cloud, wanted := range map[string]bool{"Linode": false, "STACKIT": true, "Acme": true} {
		p := ours(t, "STACKIT")
		p.Cloud = cloud
		plan, err := NewPlan([]*Provider{p}, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		holdsItBack := func(sc feature.Scenario) bool {
			return strings.HasSuffix(sc.Name, "while its load balancer is being made")
		}
		if got := slices.ContainsFunc(plan.Scenarios, holdsItBack); got != wanted {
			t.Errorf("%s: the scenario is planned: %v", cloud, got)
		}
	}
}

// caught holds a part of the evidence against a toy that breaks each rule, so that a failure for another reason is noticed.
var caught = map[string]string{
	"object-metadata":           `InfraCluster "demo" matches`,
	"machine-template":          "1 server for the oldest Machine",
	"template-dry-run":          "a dry run that changes spec.template.spec.size was refused",
	"template-capacity":         "some cpu",
	"cluster-provisioned":       "it is not provisioned",
	"endpoint":                  "elsewhere.example.com",
	"endpoint-wait":             "it is not provisioned",
	"failure-domains":           "failureDomains.map",
	"machine-provisioned":       "it is not provisioned",
	"provider-id":               "toy://wrong",
	"placement":                 "1 server satisfying",
	"placement-reported":        "1 server satisfying",
	"addresses":                 `does not have the ExternalIP "wrong"`,
	"machine-waits":             `no "create server" calls`,
	"bootstrap-data":            "runs without the bootstrap data",
	"load-balancer-members":     "load balancer target",
	"no-replacement":            `no "delete server" calls`,
	"conditions":                "size(self.status.conditions) > 0",
	"ready-condition":           "is not ready",
	"failure-condition":         "not for sale",
	"complete-when-provisioned": "self.spec.providerID",
	"settles":                   "resourceVersion",
	"owner-wait":                "no writes",
	"finalizer-first":           `the invariant "finalizer" is broken`,
	"finalizer-last":            `InfraMachine "demo-worker-0" exists`,
	"finalizer-restored":        "size(self.metadata.finalizers)",
	"delete-unprovisioned":      `Machine "demo-worker-0" is gone`,
	"delete-ownerless":          `InfraMachine "demo-cp-0" is gone`,
	"delete-missing":            `Cluster "demo" is gone`,
	"pause-cluster":             "no writes",
	"pause-annotation":          `no "delete server" calls`,
	"paused-condition":          "Paused=True",
	"external-untouched":        "self.metadata.finalizers",
	"external-machines":         `InfraMachine "demo-worker-0" is provisioned`,
	"external-for-good":         "the API server accepted it",
	"own-credentials":           `InfraCluster "refused" is not provisioned`,
	"watch-filter":              "no write by the operator",
	"move-discovery":            `ConfigMap "loose"`,
	"move-spares-cloud":         "no writes",
	"move-status":               "addresses",
	"move-adopts":               `no "create *" calls`,
	"move-manageable":           "the cloud has 1 server",
}

// planForToy returns the toy's plan, and a worker on which the toy has whatever flaw is named as a scenario begins.
func planForToy(t *testing.T, flaw *string) (*Plan, *runner.Pool) {
	t.Helper()
	g := gomega.NewWithT(t)
	set, err := profile.ReadManifests("test", profile.Paths{CRDs: []string{"testdata/toy.yaml"}})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	provider, err := Builtin("Toy", manifests.Given(set), nil)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	plan, err := NewPlan([]*Provider{provider}, nil, nil)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	pool := runner.NewPool(t.Context(), engine.New(engine.Options{Progress: os.Stderr, Subject: kit.InProcess(toyKit(set, flaw))}), 1)
	t.Cleanup(pool.Close)
	return plan, pool
}

func TestTheOutsideManagerReportsTheFailureDomainsThatMachinesNeed(t *testing.T) {
	g := gomega.NewWithT(t)
	plan, pool := planForToy(t, new(""))
	at := slices.IndexFunc(plan.graded, func(grade *Grade) bool { return grade.Name == "external-machines" })
	grade := plan.graded[at]
	grade.add(pool.Run(plan.Scenarios[at], runner.Settings{Seed: runner.DefaultSeed}, runner.DefaultTimeout))
	g.Expect(grade.Verdict()).To(gomega.Equal(Passed), strings.Join(grade.Evidence(), "\n"))
}

func TestEachRuleCatchesAProviderThatBreaksIt(t *testing.T) {
	g := gomega.NewWithT(t)
	var flaw string
	plan, pool := planForToy(t, &flaw)
	for n, sc := range plan.Scenarios {
		if grade := plan.graded[n]; grade.Verdict() != Failed {
			flaw = grade.Name
			o := pool.Run(sc, runner.Settings{Seed: runner.DefaultSeed}, runner.DefaultTimeout)
			g.Expect(o.Err).NotTo(gomega.HaveOccurred())
			grade.add(o)
		}
	}
	graded := slices.Compact(plan.graded)
	g.Expect(graded).To(gomega.HaveLen(len(caught)))
	for _, grade := range graded {
		evidence := strings.Join(grade.Evidence(), "\n")
		if says := caught[grade.Name]; grade.Verdict() != Failed || says == "" || !strings.Contains(evidence, says) {
			t.Errorf("%s: want a failure with %q, got %s:\n%s", grade.Name, says, grade.Verdict(), evidence)
		}
	}
}
