package gateway

import "testing"

func TestOnlyTheControlPlanesOwnTimeoutIsAStall(t *testing.T) {
	const webhook = `{"message":"failed calling webhook \"a\": context deadline exceeded"}`
	for _, c := range []struct {
		status            int
		reply             string
		external, stalled bool
	}{
		{status: 504, reply: `{"reason":"Timeout"}`, stalled: true},
		{status: 500, reply: `{"message":"etcdserver: request timed out"}`, external: true, stalled: true},
		{status: 500, reply: webhook, stalled: true},
		{status: 500, reply: webhook, external: true},
		{status: 500, reply: `{"message":"Internal error occurred"}`},
		{status: 200, reply: `{"data":{"note":"context deadline exceeded"}}`},
	} {
		if got := isStall(&Reply{Status: c.status, Body: []byte(c.reply)}, c.external); got != c.stalled {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
