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

type window struct {
	ends  time.Time
	calls int
}

func (o operation) limit() (calls int, per time.Duration) {
	switch {
	case o == operation{fakecloud.Create, fakecloud.Server}:
		return 10, 30 * time.Second
	case o.verb == fakecloud.List:
		return 200, time.Minute
	default:
		return 400, time.Minute
	}
}

// addRateLimitHeaders reports the limits without enforcing them. So what remains
// reaches zero only in a 429, and a client that reads it never holds back in vain.
func (a *API) addRateLimitHeaders(r *fakecloud.Request, status int, header http.Header) {
	op, now := operation{r.Verb, r.Kind}, a.vendor.Now()
	limit, per := op.limit()
	w := a.windows[op]
	if !now.Before(w.ends) {
		w = window{ends: now.Add(per)}
	}
	w.calls++
	a.windows[op] = w

	remaining := max(1, limit-w.calls)
	if status == http.StatusTooManyRequests {
		remaining = 0
		header.Set("Retry-After", strconv.Itoa(int(w.ends.Sub(now).Seconds())))
	}
	header.Set("X-RateLimit-Limit", strconv.Itoa(limit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(remaining))
	header.Set("X-RateLimit-Reset", strconv.FormatInt(w.ends.Unix(), 10))
}
