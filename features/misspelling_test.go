package features_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/features"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/runner"
)

var (
	misspellings    = flag.Int("misspellings", 25, "how many words of each sort to misspell")
	misspellingSeed = flag.Uint64("misspelling-seed", 1, "chooses the words and the slips")
)

// A place is a word of a scenario that can be misspelt.
type place struct {
	scenario feature.Scenario
	// text points into a copy of the scenario, at the text that has the word.
	text     func(*feature.Scenario) *string
	from, to int
}

var (
	objectName   = regexp.MustCompile(`\b(?:[A-Z][a-z]\w+|cluster) "([a-z][\w/-]+)"`)
	celField     = regexp.MustCompile(`\bself(?:\.(?:spec|status|metadata))?\.(\w+)`)
	yamlField    = regexp.MustCompile(`(?m)^(?:(?:spec|status|metadata):(?: \{|\n +))?(\w+):`)
	variableName = regexp.MustCompile(`\$\{(\w+)\}`)
	// freeText matches the steps whose quoted words are the scenario's to choose, or mere text for the cloud to say.
	freeText = regexp.MustCompile(`^(?:an? |I add a |I remember |someone creates |Cluster "[^"]*" uses the class )`)
)

// findIn returns the places where a pattern's group matches in the steps that wanted accepts, in their texts or their doc strings.
func findIn(scenario feature.Scenario, pattern *regexp.Regexp, docStrings bool, wanted func(feature.Step) bool) (places []place) {
	for n, step := range scenario.Steps {
		text := func(s *feature.Scenario) *string { return &s.Steps[n].Text }
		if docStrings {
			text = func(s *feature.Scenario) *string { return &s.Steps[n].DocString.Content }
		}
		if docStrings && step.DocString == nil || !wanted(step) {
			continue
		}
		for _, at := range pattern.FindAllStringSubmatchIndex(*text(&scenario), -1) {
			places = append(places, place{scenario, text, at[2], at[3]})
		}
	}
	return places
}

func anyStep(feature.Step) bool { return true }

// sorts finds the places of each sort of word.
var sorts = map[string]func(feature.Scenario) []place{
	// A name that is misspelt where the object is made only gives it another name.
	"name": func(s feature.Scenario) []place {
		return findIn(s, objectName, false, func(step feature.Step) bool { return !freeText.MatchString(step.Text) })
	},
	"field": func(s feature.Scenario) []place {
		return append(findIn(s, celField, false, anyStep), findIn(s, yamlField, true, anyStep)...)
	},
	"variable": func(s feature.Scenario) []place {
		return append(findIn(s, variableName, false, anyStep), findIn(s, variableName, true, anyStep)...)
	},
	"tag": func(s feature.Scenario) (places []place) {
		for n, tag := range s.Tags {
			if strings.HasPrefix(tag, "@allow-") || strings.HasPrefix(tag, "@known-failure") || strings.HasPrefix(tag, "@seed-") {
				places = append(places, place{s, func(s *feature.Scenario) *string { return &s.Tags[n] }, 1, len(tag)})
			}
		}
		return places
	},
}

// misspell returns a copy of the scenario with one letter of the word dropped, doubled or swapped with the next.
func (p place) misspell(random *rand.Rand) (changed feature.Scenario, what string) {
	changed = p.scenario
	changed.Tags, changed.Steps = slices.Clone(changed.Tags), slices.Clone(changed.Steps)
	for n, step := range changed.Steps {
		if step.DocString != nil {
			changed.Steps[n].DocString = new(*step.DocString)
		}
	}
	text := p.text(&changed)
	word := (*text)[p.from:p.to]
	letters := regexp.MustCompile(`[A-Za-z]`).FindAllStringIndex(word, -1)
	at := letters[random.IntN(len(letters))][0]
	slips := []string{word[:at] + word[at+1:], word[:at+1] + word[at:]}
	if at+1 < len(word) && word[at] != word[at+1] {
		slips = append(slips, word[:at]+word[at+1:at+2]+word[at:at+1]+word[at+2:])
	}
	slip := slips[random.IntN(len(slips))]
	*text = (*text)[:p.from] + slip + (*text)[p.to:]
	return changed, fmt.Sprintf("%s for %s in %q", slip, word, *text)
}

func TestNoMisspellingPassesInSilence(t *testing.T) {
	engine := newEngine()
	scenarios, err := runner.Load(engine, feature.Selection{FS: features.FS})
	if err != nil {
		t.Fatal(err)
	}
	pool := runner.NewPool(t.Context(), engine, 1)
	defer pool.Close()
	run := func(scenario feature.Scenario) runner.Outcome {
		return pool.Run(scenario, runner.Settings{Seed: runner.DefaultSeed}, runner.DefaultTimeout)
	}
	for sort, find := range sorts {
		t.Run(sort, func(t *testing.T) {
			var places []place
			for _, scenario := range scenarios {
				places = append(places, find(scenario)...)
			}
			if len(places) == 0 {
				t.Fatal("the built-in scenarios have no such word")
			}
			random := rand.New(rand.NewPCG(*misspellingSeed, 0))
			var refused, failed, warned int
			for range *misspellings {
				p := places[random.IntN(len(places))]
				changed, what := p.misspell(random)
				if runner.Check(engine, changed) != nil {
					refused++
					continue
				}
				switch outcome := run(changed); {
				case outcome.Err != nil:
					t.Fatal(outcome.Err)
				case outcome.Failure != nil:
					failed++
				case !slices.Equal(outcome.Notes, run(p.scenario).Notes):
					warned++
				default:
					t.Errorf("%s passes in silence with %s", changed.Location(), what)
				}
			}
			t.Logf("of %d places: %d refused, %d failed, %d warned of", len(places), refused, failed, warned)
		})
	}
}
