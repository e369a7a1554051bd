package replay_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/seatrial/seatrial/internal/kube/replay"
)

// run holds the opaque values of one run, which a text names as $UID, $V1, $T1 and so on.
type run map[string]string

func newRun(random *rand.Rand) run {
	r := run{}
	for n, name := range []string{"UID", "OWNER"} {
		r[name] = fmt.Sprintf("%08x-0000-4000-8000-%012x", random.Uint32(), n)
	}
	for n, name := range []string{"V1", "V2", "V3"} {
		// Their lengths differ from run to run.
		r[name] = fmt.Sprint(int64(random.IntN(2000)+1)*1e9 + int64(n))
	}
	for n, name := range []string{"WALL", "T1", "T2"} {
		r[name] = time.Date(2025+n, 1, 1, 0, 0, random.IntN(1e6), 0, time.UTC).Format(time.RFC3339)
	}
	return r
}

var variable = regexp.MustCompile(`\$[A-Z]+\d?`)

// fill returns nil for no text.
func (r run) fill(text string) []byte {
	if text == "" {
		return nil
	}
	return []byte(variable.ReplaceAllStringFunc(text, func(name string) string { return r[name[1:]] }))
}

// exchange is a request and its answer. With a state, that is the reply too unless one is given.
type exchange struct{ context, stored, body, state, reply string }

func (r run) question(e exchange) *replay.Question {
	return replay.NewQuestion(replay.Inputs{Context: r.fill(e.context), Stored: r.fill(e.stored), Body: r.fill(e.body), WallTime: r["WALL"]})
}

func (r run) answer(e exchange) replay.Answer {
	a := replay.Answer{Status: http.StatusOK, Header: http.Header{"Warning": {"old"}}, Body: r.fill(e.reply)}
	if e.state != "" {
		a.Path, a.States = "/registry/things/one", [][]byte{r.fill(e.state)}
	}
	if e.reply == "" {
		a.Body = r.fill(e.state)
	}
	return a
}

func (r run) recall(from *replay.Memory, e exchange) (replay.Answer, bool) {
	return from.Recall(r.question(e), func() string { return r["V2"] })
}

func thing(version, rest string) string {
	return `{"metadata":{"creationTimestamp":"$WALL","managedFields":[{"time":"$WALL"}],"resourceVersion":"` + version + `","uid":"$UID"}` + rest + `}`
}

func since(at string) string { return `,"status":{"lastTransitionTime":"` + at + `"}` }

func TestAnotherRunGetsTheAnswerWithItsOwnValues(t *testing.T) {
	const owned = `,"owner":{"uid":"$OWNER"},"fields":{"k:{\"uid\":\"$OWNER\"}":{}}`
	for name, e := range map[string]exchange{
		"a new time":       {stored: thing("$V1", since("$T1")), body: `{"lastTransitionTime":"$T2"}`, state: thing("$V2", since("$T2"))},
		"no change":        {stored: thing("$V1", since("$T1")), body: thing("$V1", since("$T1")), reply: thing("$V1", since("$T1"))},
		"a stale version":  {stored: thing("$V1", ""), body: thing("$V3", ""), reply: `{"code":409}`},
		"an owner":         {stored: thing("$V1", ""), body: `{"uid":"$OWNER"}`, state: thing("$V2", owned)},
		"a default time":   {stored: thing("$V1", ""), body: `{}`, state: thing("$V2", since("1970-01-01T00:00:00Z"))},
		"a user's version": {stored: thing("$V1", ""), body: `{"resourceVersion": "12345678901"}`, state: thing("$V2", `,"resourceVersion":"12345678901"`)},
	} {
		t.Run(name, func(t *testing.T) {
			g, random, memory := gomega.NewWithT(t), rand.New(rand.NewPCG(1, 2)), replay.NewMemory(replay.DefaultLimit)
			first := newRun(random)
			memory.Remember(first.question(e), first.answer(e))
			for range 50 {
				later := newRun(random)
				got, known := later.recall(memory, e)
				g.Expect(known).To(gomega.BeTrue())
				g.Expect(got).To(gomega.Equal(later.answer(e)))
			}
		})
	}
}

func TestANewObjectGetsANewUID(t *testing.T) {
	g, r, memory := gomega.NewWithT(t), newRun(rand.New(rand.NewPCG(1, 2))), replay.NewMemory(replay.DefaultLimit)
	create := exchange{body: `{}`, state: thing("$V2", "")}
	memory.Remember(r.question(create), r.answer(create))
	got, _ := r.recall(memory, create)
	made := regexp.MustCompile(`"uid":"(.{36})"`).FindStringSubmatch(string(got.Body))[1]
	g.Expect(made).NotTo(gomega.Equal(r["UID"]))
	r["UID"] = made
	g.Expect(got).To(gomega.Equal(r.answer(create)))
}

func TestAnotherQuestionGetsNoAnswer(t *testing.T) {
	stored := thing("$V1", since("$T1"))
	for name, c := range map[string]struct{ first, later exchange }{
		"another user":                 {exchange{context: "a", stored: stored}, exchange{context: "b", stored: stored}},
		"no object":                    {exchange{stored: stored}, exchange{body: stored}},
		"a version that is now stale":  {exchange{stored: stored, body: thing("$V1", "")}, exchange{stored: stored, body: thing("$V3", "")}},
		"a time that now differs":      {exchange{stored: stored, body: since("$T1")}, exchange{stored: stored, body: since("$T2")}},
		"a time that is malformed":     {exchange{stored: stored, body: since("$T2")}, exchange{stored: stored, body: since("2025-13-01T00:00:00Z")}},
		"times in another order":       {exchange{body: `["$T1","$T2"]`}, exchange{body: `["$T2","$T1"]`}},
		"a UID in a JSON patch":        {later: exchange{stored: stored, body: `[{"op":"test","value":"$UID"}]`}},
		"a UID that the reply quotes":  {later: exchange{stored: stored, reply: `{"message":"not $UID"}`}},
		"a version that is not stored": {later: exchange{reply: `{"resourceVersion":"$V2"}`}},
		"a UID from nowhere":           {later: exchange{stored: stored, state: thing("$V2", `,"uid":"$OWNER"`)}},
		"a new UID that is copied":     {later: exchange{state: thing("$V2", `,"name":"$UID"`)}},
	} {
		t.Run(name, func(t *testing.T) {
			random, memory := rand.New(rand.NewPCG(1, 2)), replay.NewMemory(replay.DefaultLimit)
			if c.first == (exchange{}) {
				c.first = c.later
			}
			first := newRun(random)
			memory.Remember(first.question(c.first), first.answer(c.first))
			if got, known := newRun(random).recall(memory, c.later); known {
				t.Errorf("it got %s", got.Body)
			}
		})
	}
}

func TestAValueThatARequestAlsoSpellsOutIsNotOpaque(t *testing.T) {
	random, memory := rand.New(rand.NewPCG(1, 2)), replay.NewMemory(replay.DefaultLimit)
	first := newRun(random)
	// The patch is the same text in both runs, and its test holds only in the first.
	e := exchange{stored: thing("$V1", ""), body: `[{"op":"test","value":"` + first["UID"] + `"}]`, reply: thing("$V1", "")}
	memory.Remember(first.question(e), first.answer(e))
	_, inFirst := first.recall(memory, e)
	_, inLater := newRun(random).recall(memory, e)
	gomega.NewWithT(t).Expect([]bool{inFirst, inLater}).To(gomega.Equal([]bool{true, false}))
}

func TestTheMemoryDropsWhatWasUsedLongestAgo(t *testing.T) {
	g, r, memory := gomega.NewWithT(t), newRun(rand.New(rand.NewPCG(1, 2))), replay.NewMemory(35_000)
	numbered := func(n int) exchange { return exchange{context: fmt.Sprint(n), reply: strings.Repeat("x", 10_000)} }
	kept := func(n int) bool {
		_, known := r.recall(memory, numbered(n))
		return known
	}
	for _, n := range []int{0, 1, 1, 1, 2, 3} {
		memory.Remember(r.question(numbered(n)), r.answer(numbered(n)))
		g.Expect(kept(0)).To(gomega.BeTrue())
	}
	g.Expect([]bool{kept(1), kept(2), kept(3)}).To(gomega.Equal([]bool{false, true, true}))
}
