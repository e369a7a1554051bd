package trace

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/seatrial/seatrial/internal/clock"
)

var (
	loopbackPort    = regexp.MustCompile(`(127\.0\.0\.1|localhost|\[::1\]):\d+`)
	resourceVersion = regexp.MustCompile(`(?i)(resourceVersion[^\d,{}]{1,24})\d+`)
	uuid            = regexp.MustCompile(`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
)

// Masker returns a function that hides secrets, and all that differs
// between two runs of one seed. It finds them by value, so it works inside
// tags and messages too.
func (t *Trace) Masker() func(string) string {
	normalize := t.normalizer()
	return func(text string) string { return normalize(t.HideSecrets(text)) }
}

// normalizer returns a function that replaces all that differs between two runs of one seed:
// UIDs, ports, resource versions and wall times.
func (t *Trace) normalizer() func(string) string {
	seen := map[string]bool{}
	var names []string
	for _, e := range t.Outline() {
		if e.Type != Change || e.Change.New == nil {
			continue
		}
		uid := string(e.Change.New.GetUID())
		if seen[uid] {
			continue
		}
		seen[uid] = true
		if uuid.MatchString(uid) {
			names = append(names, uid, fmt.Sprintf("[uid %d]", len(seen)))
		}
	}
	nameUIDs := strings.NewReplacer(names...)
	return func(text string) string {
		// A pattern is slow to search a whole trace, and most have nothing for it.
		if strings.Contains(text, "127.0.0.1:") || strings.Contains(text, "localhost:") || strings.Contains(text, "[::1]:") {
			text = loopbackPort.ReplaceAllString(text, "$1:[port]")
		}
		if strings.Contains(strings.ToLower(text), "resourceversion") {
			text = resourceVersion.ReplaceAllString(text, "$1[version]")
		}
		return string(clock.ReplaceWallTimes([]byte(nameUIDs.Replace(text)), t.began, "[wall time]"))
	}
}
