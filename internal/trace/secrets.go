package trace

import (
	"iter"
	"slices"

	"github.com/seatrial/seatrial/internal/secrets"
)

// noteSecrets learns from an entry what is secret, and what the scenario itself shows.
func (t *Trace) noteSecrets(e *Entry) {
	switch {
	case e.Type != Change || e.Change.New == nil:
	case secrets.IsSecret(e.Object):
		t.secrets.AddSecret(e.Change.New)
	case e.Actor == Scenario:
		t.secrets.AddShown(e.Change)
	}
}

// FindSecret names a credential, or a value of a Secret in the trace so far, that a text gives
// away. It returns "" if there is none. The encoding is such as "base64", or "" for none.
func (t *Trace) FindSecret(text string) (secret, encoding string) { return t.secrets.Find(text) }

// HideSecrets returns a text without credentials and without the values of the Secrets in the trace so far.
func (t *Trace) HideSecrets(text string) string { return t.secrets.Hide(text) }

// HideSecretsInLines is HideSecrets for consecutive lines of a log, over which a value may be spread.
func (t *Trace) HideSecretsInLines(lines []string) []string {
	return slices.Collect(t.secrets.HideInLines(slices.Values(lines)))
}

// OperatorLog yields each line of the operator's log so far, with no secret in it.
func (t *Trace) OperatorLog() iter.Seq[string] {
	return t.secrets.HideInLines(func(yield func(string) bool) {
		for e := range t.Of(Log) {
			if e.Actor == Operator && !yield(e.Text) {
				return
			}
		}
	})
}
