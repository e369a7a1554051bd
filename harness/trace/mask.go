package trace

import (
	"fmt"
	"regexp"

	"github.com/seatrial/seatrial/harness/clock"
)

const redacted = "[redacted]"

var (
	loopbackPort    = regexp.MustCompile(`(127\.0\.0\.1|localhost|\[::1\]):\d+`)
	resourceVersion = regexp.MustCompile(`(?i)(resourceVersion[^\d,{}]{1,24})\d+`)
	uuid            = regexp.MustCompile(`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
)

// Masker returns a function that hides credentials, and all that differs
// between two runs of one seed. It finds them by value, so it works inside
// tags and messages too.
func (t *Trace) Masker() func(string) string {
	hideCredentials := credentialMasker(t.secrets())
	uids := map[string]string{}
	for _, e := range t.Entries() {
		if e.Type != Change || e.Change.New == nil {
			continue
		}
		if uid := string(e.Change.New.GetUID()); uids[uid] == "" {
			uids[uid] = fmt.Sprintf("[uid %d]", len(uids)+1)
		}
	}
	return func(text string) string {
		text = hideCredentials(text)
		text = loopbackPort.ReplaceAllString(text, "$1:[port]")
		text = resourceVersion.ReplaceAllString(text, "$1[version]")
		text = uuid.ReplaceAllStringFunc(text, func(id string) string {
			if name := uids[id]; name != "" {
				return name
			}
			return id
		})
		return string(clock.ReplaceWallTimes([]byte(text), t.began, "[wall time]"))
	}
}
