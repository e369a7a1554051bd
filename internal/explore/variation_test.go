package explore_test

import (
	"os"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/cloud"
	"github.com/seatrial/seatrial/internal/clouds/modelled"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/driver/inprocess"
	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/explore"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kit"
	"github.com/seatrial/seatrial/internal/kube/manifests"
	"github.com/seatrial/seatrial/internal/runner"
)

// keeperEngine returns an engine whose keeper has, in each scenario, the flaw that is planted by then.
func keeperEngine(t *testing.T, planted *flaw) *engine.Engine {
	farm, err := modelled.Load("testdata/farm.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return engine.New(engine.Options{Progress: os.Stderr, Subject: kit.InProcess(kit.Kit{Cloud: farm, Family: inprocess.Family{
		Family: driver.Family{Name: "keeper", Manifests: manifests.Embedded(os.DirFS("testdata"), "keeper"), AddToScheme: func(*runtime.Scheme) error { return nil }},
		New:    func(_ *fakecloud.Cloud, fake cloud.Fake) inprocess.Controllers { return keeper{*planted, fake} },
	}})})
}

func TestVariations(t *testing.T) {
	var planted flaw
	e := keeperEngine(t, &planted)
	pool := runner.NewPool(t.Context(), e, 1)
	defer pool.Close()
	scenarios, err := runner.Load(e, feature.Selection{Paths: []string{"testdata/keeper.feature"}})
	if err != nil {
		t.Fatal(err)
	}
	settings := runner.Settings{Seed: runner.DefaultSeed}
	variations := func(g gomega.Gomega, with flaw) map[string]explore.Pending {
		planted = with
		prepared := explore.Prepare(e, pool, scenarios[0], settings, runner.DefaultTimeout)
		g.Expect(prepared.Outcome.Failure).To(gomega.BeNil())
		byTitle := map[string]explore.Pending{}
		for _, p := range prepared.Trials {
			if p.IsVariation() {
				byTitle[p.Title] = p
			}
		}
		return byTitle
	}

	catches := []struct {
		flaw           flaw
		title, message string
	}{
		{goesByName, "its objects have namesakes in another namespace", `which was made for Barn "default/big"`},
		{goesByName, `a namesake of Shed "small" in another namespace is deleted`, `which was made for Shed "default/small"`},
		{goesByName, `someone else has a server called "small"`, "which was made by someone else"},
		{forgetsOnRestart, "the operator restarts at rest", "unexpected: has a server"},
		{trustsItsStatus, `Shed "small" is restored from a backup`, "unexpected: has a server"},
		{ignoresPause, `Barn "big" is paused while all is deleted`, `the invariant "paused"`},
		{needsItsServer, "someone deletes the server of Shed", `Shed "small" is gone`},
		{needsItsServerWell, "the server of Barn ends in error", `Barn "big" is gone`},
		{needsTheShed, `Shed "small" is deleted first`, `Barn "big" is gone`},
		{letsGoWhenRefused, `the cloud refuses the credentials of Barn "big" while all is deleted`, `the invariant "leak"`},
		{letsGoWithoutSecret, `Secret "key" is deleted before all else, and put back later`, `the invariant "leak"`},
		{neverUpdates, `spec.cores of Barn "big" is changed`, "self.cores is 2"},
	}

	t.Run("a sound operator passes each", func(t *testing.T) {
		g := gomega.NewWithT(t)
		passed := []string{}
		for title, p := range variations(g, "") {
			tried := p.Run()
			g.Expect(tried.Misfired || tried.Outcome.Status == runner.Passed).To(gomega.BeTrue(), "%s: %+v", title, tried.Outcome.Failure)
			if !tried.Misfired {
				passed = append(passed, title)
			}
		}
		for _, c := range catches {
			g.Expect(passed).To(gomega.ContainElement(c.title))
		}
		g.Expect(passed).To(gomega.ContainElements(`spec.disks of Barn "big" is changed`, `spec.floors of Barn "big" is changed`, "all is deleted at once"))
		g.Expect(passed).To(gomega.ContainElement("the operator runs with a watch filter"))
	})

	for _, c := range catches {
		t.Run(string(c.flaw), func(t *testing.T) {
			g := gomega.NewWithT(t)
			all := variations(g, c.flaw)
			g.Expect(all).To(gomega.HaveKey(c.title))
			tried := all[c.title].Run()
			g.Expect(tried.Misfired).To(gomega.BeFalse())
			g.Expect(tried.Outcome.Failure).NotTo(gomega.BeNil())
			g.Expect(tried.Outcome.Failure.Message).To(gomega.ContainSubstring(c.message))

			// What would be written fails alike, and passes once the defect is fixed.
			text := "Feature: Finding\n" + explore.Gherkin(tried.Outcome.Scenario, "")
			written, err := feature.Parse("finding.feature", []byte(text))
			g.Expect(err).NotTo(gomega.HaveOccurred())
			again := pool.Run(written[0], settings, runner.DefaultTimeout).Failure
			g.Expect(again).NotTo(gomega.BeNil(), text)
			g.Expect(again.Message).To(gomega.Equal(tried.Outcome.Failure.Message))
			planted = ""
			g.Expect(pool.Run(written[0], settings, runner.DefaultTimeout).Status).To(gomega.Equal(runner.Passed), text)
		})
	}

	t.Run("a failure that a simpler variation has too is that one's", func(t *testing.T) {
		g := gomega.NewWithT(t)
		tried := variations(g, needsTheShed)[`Shed "small" is deleted first, then Barn "big"`].Run()
		g.Expect(tried.Title).To(gomega.Equal(`Shed "small" is deleted first`))
	})

	t.Run("a change is not held to what a step made of the same value", func(t *testing.T) {
		g := gomega.NewWithT(t)
		planted = ""
		tried := map[string]explore.Tried{}
		for _, p := range explore.Prepare(e, pool, scenarios[1], settings, runner.DefaultTimeout).Trials {
			if field, isChange := strings.CutSuffix(p.Title, ` of Barn "big" is changed`); isChange {
				tried[field] = p.Run()
			}
		}
		g.Expect(tried["spec.cores"].Misfired).To(gomega.BeTrue(), "%+v", tried["spec.cores"].Outcome.Failure)
		g.Expect(tried["spec.disks"].Outcome.Status).To(gomega.Equal(runner.Passed))
	})

	t.Run("a creation that is cut short goes first, once for each kind", func(t *testing.T) {
		g := gomega.NewWithT(t)
		planted = ""
		var novelty explore.Novelty
		first := func(sc feature.Scenario) (faults []string) {
			for _, p := range explore.Prepare(e, pool, sc, settings, runner.DefaultTimeout).Trials {
				if novelty.Rank(p) == 0 && !p.IsVariation() {
					faults = append(faults, p.Title)
				}
			}
			return faults
		}
		lost, crashed := gomega.HavePrefix(`the cloud loses the reply to "create server"`), gomega.ContainSubstring("all is deleted before it starts")
		g.Expect(first(scenarios[0])).To(gomega.ConsistOf(lost, lost, crashed, crashed))
		g.Expect(first(scenarios[1])).To(gomega.BeEmpty())
	})

	t.Run("a pair on one creation is told from a single fault", func(t *testing.T) {
		planted = ""
		for _, p := range explore.Prepare(e, pool, scenarios[0], settings, runner.DefaultTimeout).Trials {
			if strings.Contains(p.Title, "hides") && strings.Contains(p.Title, `Barn "big"`) {
				tried := p.Run()
				if want := strings.Contains(tried.Title, "; "); tried.HiddenPair != want {
					t.Errorf("%s: HiddenPair is %v", tried.Title, tried.HiddenPair)
				}
			}
		}
	})

	t.Run("what cannot be deleted anyway raises no alarm", func(t *testing.T) {
		g := gomega.NewWithT(t)
		scenarios[0].Steps = append(scenarios[0].Steps[:1], feature.Step{Keyword: "And", Text: `I delete Secret "key"`, Line: 99})
		for title, p := range variations(g, "") {
			if strings.HasPrefix(title, "someone deletes") {
				g.Expect(p.Run().Misfired).To(gomega.BeTrue(), title)
				return
			}
		}
		t.Error("there is no such variation")
	})
}
