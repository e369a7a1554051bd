package world

import (
	"net/http"
	"testing"
)

func TestOnlyTheControlPlanesOwnTimeoutIsAStall(t *testing.T) {
	const webhook = `{"message":"failed calling webhook \"a\": context deadline exceeded"}`
	for _, c := range []struct {
		status                     int
		reply                      string
		injected, outside, stalled bool
	}{
		{status: 504, reply: `{"reason":"Timeout"}`, stalled: true},
		{status: 500, reply: `{"message":"etcdserver: request timed out"}`, outside: true, stalled: true},
		{status: 500, reply: webhook, stalled: true},
		{status: 500, reply: webhook, outside: true},
		{status: 504, reply: `{"reason":"Timeout"}`, injected: true},
		{status: 500, reply: `{"message":"Internal error occurred"}`},
		{status: 200, reply: `{"data":{"note":"context deadline exceeded"}}`},
	} {
		response := &http.Response{StatusCode: c.status, Header: http.Header{}}
		if c.injected {
			response.Header.Set(ownHeader, "true")
		}
		if err := timedOut(response, []byte(c.reply), c.outside); (err != nil) != c.stalled {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
