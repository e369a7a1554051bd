package faketest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

// Target is a fake under fuzzing.
type Target struct {
	Handler       http.Handler
	Authorization string
	// Words holds what a script's own <words> stand for.
	Words map[string]string
}

// Fuzz holds that no calls make a fake panic, fail of its own accord, answer with
// broken JSON, or change anything in a call that it refuses.
//
// A call is METHOD PATH, then a body or a header if any, and " ; " or a line's end parts calls. <kind> is the ID of the
// newest such resource, and <.field> the first such field of the reply before. The stock's calls come before every
// script. Each line of the stock and of the others is a seed.
func Fuzz(f *testing.F, start func(*testing.T, *World) Target, stock, others string) {
	for line := range strings.Lines(strings.TrimSpace(stock + others)) {
		f.Add(line, uint8(0), uint8(0))
	}
	f.Fuzz(func(t *testing.T, script string, place, oddity uint8) {
		p := &player{World: NewWorld(t, fakecloud.Options{Seed: 1})}
		p.Target = start(t, p.World)
		for _, call := range calls.Split(strings.TrimSpace(stock), -1) {
			if reply := p.play(call); reply != nil && reply.Code >= http.StatusBadRequest {
				t.Fatalf("the stock's %s gets %d %s", call, reply.Code, reply.Body)
			}
		}
		p.spoiler = spoiler{int(place), int(oddity)}
		// The reads come last, to meet whatever the script left.
		for _, call := range append(calls.Split(script, -1), reads.FindAllString(others, -1)...) {
			p.play(call)
		}
	})
}

var (
	calls   = regexp.MustCompile(`\n| ; `)
	reads   = regexp.MustCompile(`(?m)^GET [^;\n]*$`)
	word    = regexp.MustCompile(`<[a-zA-Z. -]+>`)
	command = regexp.MustCompile(`^([A-Z]+) (/\S*)(?: ([\w-]+): )?\s*(.*)`)
)

type player struct {
	*World
	Target
	spoiler   spoiler
	lastReply string
}

func (p *player) meaning(written string) string {
	name := strings.Trim(written, "<>")
	if field, ok := strings.CutPrefix(name, "."); ok {
		if found := regexp.MustCompile(`"` + regexp.QuoteMeta(field) + `":"?([^",}]*)`).FindStringSubmatch(p.lastReply); found != nil {
			return found[1]
		}
	}
	if all := p.made(fakecloud.Kind(name)); len(all) > 0 {
		return all[len(all)-1].ID
	}
	return cmp.Or(p.Words[name], written)
}

// play makes one call and lets a minute pass. It returns nil for what is no call.
func (p *player) play(line string) *httptest.ResponseRecorder {
	parts := command.FindStringSubmatch(word.ReplaceAllStringFunc(line, p.meaning))
	if parts == nil {
		return nil
	}
	method, path, header, rest := parts[1], parts[2], parts[3], parts[4]
	request, err := http.NewRequestWithContext(p.t.Context(), method, "http://127.0.0.1"+path, strings.NewReader(p.spoiler.spoil(rest)))
	if err != nil {
		return nil
	}
	request.Header.Set("Authorization", p.Authorization)
	request.Header.Set("Content-Type", "application/json")
	if header != "" {
		request.Header.Set(header, rest)
	}
	before, reply := p.inventory(), httptest.NewRecorder()
	p.Handler.ServeHTTP(reply, request)
	switch isJSON := strings.Contains(reply.Header().Get("Content-Type"), "json"); {
	case reply.Code == http.StatusInternalServerError:
		p.t.Errorf("%s\nfails: %s", line, reply.Body)
	case isJSON && reply.Body.Len() > 0 && !json.Valid(reply.Body.Bytes()):
		p.t.Errorf("%s\ngets broken JSON: %s", line, reply.Body)
	case reply.Code >= http.StatusBadRequest && p.inventory() != before:
		p.t.Errorf("%s\nis refused, but the cloud\nwas %s\nis  %s", line, before, p.inventory())
	}
	p.lastReply = reply.Body.String()
	p.Pass(time.Minute)
	return reply
}

func (w *World) inventory() string { return string(OK(json.Marshal(w.Resources()))(w.t)) }
