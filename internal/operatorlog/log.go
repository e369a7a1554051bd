// Package operatorlog reads the output of an operator in another process.
//
// Such an operator chooses its own log format, and its log is all that shows an error or a panic
// from which it recovered. The package knows how the usual Go loggers mark those, and which
// lines and errors explain no failure.
package operatorlog

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/seatrial/seatrial/internal/trace"
)

// maxLog bounds what an operator may log in one scenario, since the evidence for a failure is picked from all of it, in memory.
const maxLog = 64 << 20

// Log collects an operator's output. It is safe for concurrent use, and a write never waits.
type Log struct {
	// Written signals that there may be lines to take.
	Written chan struct{}

	mu      sync.Mutex
	pending []byte
	// whole is how much of pending is whole lines.
	whole, total int
}

// New returns an empty log.
func New() *Log { return &Log{Written: make(chan struct{}, 1)} }

func (l *Log) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total += len(text)
	if l.total <= maxLog {
		if at := bytes.LastIndexByte(text, '\n'); at >= 0 {
			l.whole = len(l.pending) + at + 1
		}
		l.pending = append(l.pending, text...)
	}
	select {
	case l.Written <- struct{}{}:
	default:
	}
	return len(text), nil
}

// Take returns the whole lines written since it was last called, without blank ones and boilerplate.
func (l *Log) Take() (lines []string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for line := range strings.Lines(string(l.pending[:l.whole])) {
		line = withoutBoilerplate(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	l.pending, l.whole = l.pending[l.whole:], 0
	if l.total > maxLog {
		err = fmt.Errorf("the operator logged over the limit of %d MiB in one scenario; lower its log level", maxLog>>20)
	}
	return lines, err
}

// End returns the last lines of the operator's output that say something, from those that a trace has recorded and those that came later.
func (l *Log) End(t *trace.Trace, most int) []string {
	var lines []string
	var isNoise []bool
	noise, position := FindNoise(t), 0
	for e := range t.All() {
		if isLogLine(e) {
			lines, isNoise = append(lines, e.Text), append(isNoise, noise.Has(position, e))
		}
		position++
	}
	// What came after the failure may explain it, such as the rest of a panic.
	late, _ := l.Take()
	// Secrets are hidden while the lines are still all there, since one may be spread over several.
	lines = t.HideSecretsInLines(append(lines, late...))
	var kept []string
	for n, line := range lines {
		if n >= len(isNoise) || !isNoise[n] {
			kept = append(kept, line)
		}
	}
	return tail(kept, most)
}

func isLogLine(e *trace.Entry) bool { return e.Type == trace.Log && e.Actor == trace.Operator }

var (
	frameLocation = regexp.MustCompile(`^\t.*\.(go|s):\d+`)
	partOfAValue  = regexp.MustCompile(`^(\s|\[redacted\]$)`)
)

// tail returns the last different lines of a log as a failure shows them, with no stack frames.
func tail(lines []string, most int) (shown []string) {
	times := map[string]int{}
	for n := len(lines) - 1; n >= 0; n-- {
		if frameLocation.MatchString(lines[n]) {
			n-- // The line before names the function.
			continue
		}
		text := Read(lines[n]).Text
		if times[text] > 0 {
			times[text]++
			continue
		}
		if len(shown) == most {
			break
		}
		shown = append(shown, text)
		// The lines of a value that is spread over several stay in their places, even if two are alike.
		if !partOfAValue.MatchString(lines[n]) {
			times[text] = 1
		}
	}
	for n, text := range shown {
		if times[text] > 1 {
			shown[n] = fmt.Sprintf("(%d times) %s", times[text], text)
		}
	}
	slices.Reverse(shown)
	return shown
}
