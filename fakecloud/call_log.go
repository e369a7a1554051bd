package fakecloud

import "slices"

// recentCalls is the least that a log keeps in memory when someone else has its old calls.
const recentCalls = 1024

// callLog holds the calls to a cloud. It has no lock of its own.
type callLog struct {
	// replay is HarnessOptions.OldCalls. With none, the log forgets nothing.
	replay    func(count int) []Call
	forgotten int
	calls     []Call
}

func (l *callLog) add(call Call) {
	l.calls = append(l.calls, call)
	if l.replay != nil && len(l.calls) == 2*recentCalls {
		l.calls = slices.Delete(l.calls, 0, recentCalls)
		l.forgotten += recentCalls
	}
}

// all returns every call. Whoever asks once may ask after every change, and a replay is slow, so the log then stops forgetting.
func (l *callLog) all() []Call {
	if l.forgotten > 0 {
		l.calls = append(l.replay(l.forgotten), l.calls...)
	}
	l.replay, l.forgotten = nil, 0
	return slices.Clone(l.calls)
}
