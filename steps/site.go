package steps

import (
	"regexp"
	"strings"

	"github.com/seatrial/seatrial/internal/script/grammar"
)

var siteClause = regexp.MustCompile(`(?i) in the (\w+) cluster\b`)

// cutSite takes a clause such as "in the garden cluster" out of a step, wherever it stands.
func (a *args) cutSite(text string) string {
	cut := func(clause string) string {
		name := strings.ToLower(siteClause.FindStringSubmatch(clause)[1])
		for _, kit := range a.engine.options.Kits {
			if kit.Remote != nil && a.site == "" && (name == kit.Remote.Name || name == kit.Remote.Home) {
				a.site = name
				return ""
			}
		}
		return clause
	}
	return grammar.Rewrite(text, func(part string) string { return siteClause.ReplaceAllStringFunc(part, cut) }, func(part string) string { return part })
}

// onSite points an action or a check at the step's API server. A check can run
// in the middle of a step that is about another.
func (a *args) onSite(run func(*scene) error) func(*scene) error {
	return func(s *scene) (err error) {
		outer := s.API
		defer func() { s.API = outer }()
		if s.API, err = s.Site(a.site); err != nil {
			return err
		}
		return run(s)
	}
}
