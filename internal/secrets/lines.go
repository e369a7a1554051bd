package secrets

import "iter"

// A search takes many times the room of its text, so a long log is taken in parts that overlap.
const logPart, logOverlap = 64 << 10, 4 << 10

// HideInLines is Hide for consecutive lines, over which a secret may be spread. It reads only a little ahead of what it yields.
func (s *Set) HideInLines(lines iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		log, separator := &logWindow{set: s}, ""
		for line := range lines {
			log.unsearched = append(append(log.unsearched, separator...), line...)
			log.waiting, separator = append(log.waiting, line), "\n"
			for len(log.unsearched) >= logPart+logOverlap {
				log.searchPart()
			}
			if !log.release(yield) {
				return
			}
		}
		for len(log.unsearched) > 0 {
			log.searchPart()
		}
		log.release(yield)
	}
}

// logWindow is the part of a log that has been read and not yet passed on. Offsets count from the start of the whole log.
type logWindow struct {
	set *Set
	// unsearched is the text from the offset searched on.
	unsearched []byte
	searched   int
	// waiting holds the lines from the offset released on.
	waiting  []string
	released int
	hidden   []span
}

func (w *logWindow) searchPart() {
	w.set.lock()
	defer w.set.mu.Unlock()
	text := string(w.unsearched[:min(logPart+logOverlap, len(w.unsearched))])
	w.hidden = merge(w.set.appendHidden(w.hidden, text, w.searched))
	done := min(logPart, len(w.unsearched))
	w.unsearched, w.searched = w.unsearched[done:], w.searched+done
}

// release yields the lines in which no later search can find anything, and reports whether the reader wants more.
func (w *logWindow) release(yield func(string) bool) bool {
	for len(w.waiting) > 0 && w.released+len(w.waiting[0]) <= w.searched {
		line := w.waiting[0]
		bounds := span{w.released, w.released + len(line)}
		for len(w.hidden) > 0 && w.hidden[0].end <= bounds.start {
			w.hidden = w.hidden[1:]
		}
		if !yield(replace(line, clip(w.hidden, bounds))) {
			return false
		}
		w.waiting, w.released = w.waiting[1:], bounds.end+len("\n")
	}
	return true
}

// clip returns the parts of sorted spans that lie within bounds, counted from there.
func clip(spans []span, bounds span) (within []span) {
	for _, at := range spans {
		if at.start >= bounds.end {
			break
		}
		if start, end := max(at.start, bounds.start), min(at.end, bounds.end); start < end {
			within = append(within, span{start - bounds.start, end - bounds.start})
		}
	}
	return within
}
