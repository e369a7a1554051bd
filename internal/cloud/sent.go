package cloud

import (
	"bytes"
	"net/http"
	"slices"
	"sync"

	"github.com/seatrial/seatrial/fakecloud"
)

// Sent keeps the bodies of the writes that took effect. The call log has them only with their user
// data redacted. They must never be shown. It is safe for concurrent use.
type Sent struct {
	mu sync.Mutex
	// pending holds the bodies of the calls that have begun and are not logged yet.
	pending []sentBody
	done    []sentBody
}

type sentBody struct {
	call fakecloud.Call
	body []byte
}

func (s *Sent) begin(r *fakecloud.Request, caller fakecloud.Caller) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending = append(s.pending, sentBody{fakecloud.Call{Verb: r.Verb, Kind: r.Kind, Caller: caller}, r.Payload})
}

func (s *Sent) end(call fakecloud.Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := slices.IndexFunc(s.pending, func(p sentBody) bool {
		return p.call.Verb == call.Verb && p.call.Kind == call.Kind && p.call.Caller == call.Caller
	})
	if at < 0 {
		return
	}
	sent := sentBody{call, s.pending[at].body}
	s.pending = slices.Delete(s.pending, at, at+1)
	// A file does not reach a server by being stored. The server must be sent its URL.
	if call.IsWrite() && !call.Traits().File && call.Status != 0 && call.Status < http.StatusBadRequest && !slices.ContainsFunc(s.done, sent.repeats) {
		s.done = append(s.done, sent)
	}
}

// repeats reports whether a write tells To nothing that an earlier one does not. Some operators send the same at every reconcile.
func (b sentBody) repeats(earlier sentBody) bool {
	sameChange := func(x, y fakecloud.Change) bool { return x.Ref == y.Ref && x.What == y.What }
	return b.call.Caller == earlier.call.Caller && bytes.Equal(b.body, earlier.body) && slices.EqualFunc(b.call.Changes, earlier.call.Changes, sameChange)
}

// To returns the bodies that a server can have got its user data from, and whether a call created it. Those are the calls that changed
// it, and the other calls for its object that changed no server, since the data may wait in a script.
func (s *Sent) To(server fakecloud.Resource) (bodies [][]byte, created bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sent := range s.done {
		changedIt, changedAServer := false, false
		for _, change := range sent.call.Changes {
			changedIt = changedIt || change.Ref == server.Ref
			changedAServer = changedAServer || change.Traits().Server
			created = created || change.Ref == server.Ref && change.What == fakecloud.Created
		}
		if changedIt || !changedAServer && sent.call.Caller == server.MadeFor {
			bodies = append(bodies, sent.body)
		}
	}
	return bodies, created
}
