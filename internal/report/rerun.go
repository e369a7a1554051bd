package report

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/internal/runner"
)

// Rerun is the start of the command that runs a scenario again, such as
// "seatrial", "run", "--builtin". Nil means "seatrial", "run".
type Rerun []string

// Command runs the outcome's scenario alone with the same settings, quoted for
// a POSIX shell. For a scenario that is in no file, it is the scenario itself.
func (r Rerun) Command(o runner.Outcome) string {
	if o.Unsaved != "" {
		return "# This could not be saved. Put it into a feature file beside " + o.Scenario.Path + ", and run that.\n" + strings.TrimSpace(o.Unsaved)
	}
	if r == nil {
		r = Rerun{"seatrial", "run"}
	}
	location := o.Scenario.Location()
	if strings.HasPrefix(location, "-") {
		location = "./" + location
	}
	words := slices.Concat(r, Rerun{location, "--seed", strconv.FormatUint(o.Settings.Seed, 10)})
	if o.Settings.RealTime {
		words = append(words, "--real-time")
	}
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w@+:,./-]+$`)
