package script

import "github.com/seatrial/seatrial/internal/trace"

// CallLog holds the calls among the entries of the trace that it has read.
type CallLog struct {
	Read    int
	Entries []*trace.Entry
}

// DescribeEntry says what happened and when, for a failure message.
func DescribeEntry(e *trace.Entry) string { return e.Summary() + " at " + trace.Stamp(e.At) }

// DescribeTimes says when each entry happened.
func DescribeTimes(entries []*trace.Entry) []string {
	var times []string
	for _, e := range entries {
		times = append(times, "at "+trace.Stamp(e.At))
	}
	return times
}
