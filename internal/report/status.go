package report

import (
	"cmp"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/seatrial/seatrial/internal/runner"
)

// How often a terminal's line is redrawn, and how often a log gets a line.
const terminalInterval, logInterval = 250 * time.Millisecond, 15 * time.Second

// status shows how far a run is, and keeps out of the way of all other output.
type status struct {
	w        io.Writer
	terminal bool
	stopped  chan struct{}
	ticking  sync.WaitGroup

	mu                    sync.Mutex
	began                 time.Time
	planned, done, failed int
	drawn                 bool // a line with no end is on the terminal
	// line is shown in place of the count, if set.
	line string
}

func newStatus(w io.Writer) *status {
	return &status{w: cmp.Or(w, io.Discard), terminal: isTerminal(w)}
}

func (s *status) start(planned int) {
	s.planned, s.done, s.failed, s.began, s.stopped = planned, 0, 0, time.Now(), make(chan struct{})
	interval := logInterval
	if s.terminal {
		interval = terminalInterval
	}
	s.ticking.Go(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ticks:
				s.draw()
			case <-s.stopped:
				return
			}
		}
	})
}

func (s *status) stop() {
	close(s.stopped)
	s.ticking.Wait()
	_ = s.interrupt(io.Discard, "")
}

func (s *status) count(verdict runner.Status) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done++
	if verdict == runner.Failed {
		s.failed++
	}
}

func (s *status) show(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.line = line
}

const eraseLine = "\r\x1b[K"

func (s *status) draw() {
	s.mu.Lock()
	defer s.mu.Unlock()
	line := fmt.Sprintf("%d of %d done, %d failed, %v", s.done, s.planned, s.failed, time.Since(s.began).Truncate(time.Second))
	line = cmp.Or(s.line, line)
	if s.terminal {
		s.drawn = true
		_, _ = io.WriteString(s.w, eraseLine+line)
	} else {
		_, _ = io.WriteString(s.w, line+"\n")
	}
}

// interrupt writes text in one piece, on a clean line.
func (s *status) interrupt(w io.Writer, text string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.drawn {
		_, _ = io.WriteString(s.w, eraseLine)
		s.drawn = false
	}
	_, err := io.WriteString(w, text)
	return err
}

func (s *status) Write(p []byte) (int, error) { return len(p), s.interrupt(s.w, string(p)) }
