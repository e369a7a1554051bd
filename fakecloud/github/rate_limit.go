package github

import (
	"net/http"
	"strconv"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

// addRateLimitHeaders reports the usual limits without enforcing them. A limit
// that the cloud sets is the primary one, which gives only its reset time. Any
// other 429 is a secondary limit, which gives Retry-After.
func (a *API) addRateLimitHeaders(r *fakecloud.Request, status int, header http.Header) {
	window, least := r.Window, 0
	if window == nil {
		window, least = a.usualWindow(r), 1
	}
	remaining := max(window.Limit-window.Calls, least)
	header.Set("X-RateLimit-Limit", strconv.Itoa(window.Limit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(remaining))
	header.Set("X-RateLimit-Used", strconv.Itoa(window.Limit-remaining))
	header.Set("X-RateLimit-Reset", strconv.FormatInt(window.Ends.Add(time.Second-1).Unix(), 10))
	if remaining == 0 {
		header.Del("Retry-After")
	} else if status == http.StatusTooManyRequests {
		header.Set("Retry-After", "60")
	}
}

func (a *API) usualWindow(r *fakecloud.Request) *fakecloud.Window {
	token, limit := r.BearerToken(), 5000
	if !a.tokens[token] {
		token, limit = "", 60
	}
	if a.windows[token] == nil {
		a.windows[token] = &fakecloud.Window{Limit: limit, Per: time.Hour}
	}
	a.windows[token].Count(r.At)
	return a.windows[token]
}
