package operatorlog

import (
	"slices"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

func TestWhatIsNoise(t *testing.T) {
	const modified = `Operation cannot be fulfilled on toys "a": the object has been modified`
	// A line is a type and a text. Those that a failure must not show begin with a minus.
	for name, lines := range map[string][]string{
		"a start":                   {"-log ERROR no gzip", "-log INFO Starting workers", "-log INFO Starting EventSource", "write patch", "log ERROR later"},
		"a restart":                 {"-log INFO Starting workers", "write patch", "log ERROR later", "lifecycle crashed", "-log ERROR no gzip", "lifecycle started", "-log INFO Starting workers"},
		"a start that fails":        {"log INFO setting up", "log ERROR no token"},
		"a start and nothing else":  {"-log INFO setting up", "log ERROR no token", "-log INFO Starting workers"},
		"an export":                 {"-log ERROR traces export: connection refused"},
		"a conflict made up for":    {"-write update: 409 " + modified, "-result saving: " + modified, "result it broke\n" + modified, "write update"},
		"a conflict that stays":     {"write update", "write update status: 409 " + modified, "result saving: " + modified, "write update"},
		"an injected conflict":      {"fault fails", "write update: 409 " + modified, "write update"},
		"a write after the removal": {"change removed", `-write patch status: 404 toys "a" not found`},
		"a write to nothing":        {`write patch status: 404 toys "a" not found`},
	} {
		recorded := trace.New(name, 1, nil)
		for _, line := range lines {
			kind, text, _ := strings.Cut(strings.TrimPrefix(line, "-"), " ")
			e := &trace.Entry{Type: trace.Type(kind), Actor: trace.Operator, Text: text, Change: &stored.Change{}}
			e.Failed = IsError(text) || e.Type == trace.Result || e.Type == trace.Write && strings.Contains(text, ": ")
			if e.Type != trace.Log {
				e.Object = object.Key{Kind: "Toy", Name: "a"}
			}
			recorded.Add(e)
		}
		noise := FindNoise(recorded)
		for n, e := range recorded.Entries() {
			if got := noise.Has(n, e); got != strings.HasPrefix(lines[n], "-") {
				t.Errorf("%s: %q is noise: %t", name, lines[n], got)
			}
		}
	}
}

func TestALineHasItsErrorBeforeItsValues(t *testing.T) {
	for line, want := range map[string]Line{
		`{"level":"error","msg":"failed","Toy":{"name":"a","namespace":"b"},"n":1,"error":"no","stacktrace":"main.run"}`: {"ERROR failed: no Toy=b/a n=1", "no"},
		`E0101 main.go:7] "failed" err="no \"a\"" n=1`:                                                                   {`E0101 main.go:7] "failed" err="no \"a\"" n=1`, `no "a"`},
		`{"b": 1, "a": 2}`: {`{"b": 1, "a": 2}`, ""},
		"half\t{of it":     {"half {of it", ""},
	} {
		if got := Read(line); got != want {
			t.Errorf("%s gives %q, want %q", line, got, want)
		}
	}
}

func TestARepeatedLineIsShownOnce(t *testing.T) {
	if got := tail([]string{"old", "cause", "poll", "poll", "poll"}, 2); !slices.Equal(got, []string{"cause", "(3 times) poll"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheCauseComesBeforeALongObject(t *testing.T) {
	long := `{"a":{"b":"` + strings.Repeat("x", longObject) + `"}}`
	for text, want := range map[string]string{
		"Invalid value: " + long + ": immutable\nnext": "Invalid value: {…}: immutable; {…} is " + long + "\nnext",
		`Invalid value: {"a":1}: immutable`:            `Invalid value: {"a":1}: immutable`,
		"} actual: " + long:                            "} actual: " + long,
	} {
		if got := CauseFirst(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
