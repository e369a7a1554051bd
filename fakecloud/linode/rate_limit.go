package linode

import (
	"net/http"
	"strconv"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

// operation is what the vendor counts calls by.
type operation struct {
	verb fakecloud.Verb
	kind fakecloud.Kind
}

func (o operation) usualWindow() *fakecloud.Window {
	switch {
	case o == operation{fakecloud.Create, fakecloud.Server}:
		return &fakecloud.Window{Limit: 10, Per: 30 * time.Second}
	case o.verb == fakecloud.List:
		return &fakecloud.Window{Limit: 200, Per: time.Minute}
	default:
		return &fakecloud.Window{Limit: 400, Per: time.Minute}
	}
}

// addRateLimitHeaders reports the scenario's limit or, with none, the vendor's
// usual ones. Those are not enforced, so what remains of them stops at one, and a
// client that reads it never holds back in vain.
func (a *API) addRateLimitHeaders(r *fakecloud.Request, status int, header http.Header) {
	w, least := r.Window, 0
	if w == nil {
		op := operation{r.Verb, r.Kind}
		if a.windows[op] == nil {
			a.windows[op] = op.usualWindow()
		}
		w, least = a.windows[op], 1
		w.Count(r.At)
	}
	remaining := max(least, w.Limit-w.Calls)
	if status == http.StatusTooManyRequests {
		remaining = 0
	}
	// Linode gives the time left in the window on successes and refusals alike, where it asks for
	// no wait. The statuses from 502 up come from its gateway, which counts no calls.
	if status < http.StatusBadGateway {
		header.Set("Retry-After", strconv.Itoa(w.SecondsLeft(r.At)))
	}
	header.Set("X-RateLimit-Limit", strconv.Itoa(w.Limit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(remaining))
	header.Set("X-RateLimit-Reset", strconv.FormatInt(w.Ends.Add(time.Second-1).Unix(), 10))
}
