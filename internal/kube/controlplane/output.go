package controlplane

import (
	"bytes"
	"strings"
	"sync"
)

// output keeps the end of what a process prints, for an error message, and
// counts its lines.
type output struct {
	mu    sync.Mutex
	end   []byte
	lines int
}

const keptBytes, keptLines = 4096, 10

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.lines += bytes.Count(p, []byte("\n"))
	o.end = append(o.end, p...)
	o.end = o.end[max(0, len(o.end)-keptBytes):]
	return len(p), nil
}

func (o *output) count() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.lines
}

// tail gives the last lines, indented, each after a line break.
func (o *output) tail() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.end) == 0 {
		return ""
	}
	lines := strings.Split(strings.TrimSpace(string(o.end)), "\n")
	return "\n  " + strings.Join(lines[max(0, len(lines)-keptLines):], "\n  ")
}
