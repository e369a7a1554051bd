package github

import (
	"net/http"
	"strconv"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
)

// overPrimaryLimit uses 403. GitHub's manual allows 429 too, but go-github sees a rate limit only in a 403.
func overPrimaryLimit(e *fakecloud.Error) {
	e.Status, e.Message = http.StatusForbidden, "API rate limit exceeded"
}

// addRateLimitHeaders reports the usual limits without enforcing them. A limit
// that the cloud sets is the primary one, which gives only its reset time. A
// 429 is a secondary limit, which gives Retry-After.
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
	if status == http.StatusTooManyRequests {
		header.Set("Retry-After", "60")
	}
}

func (a *API) usualWindow(r *fakecloud.Request) *fakecloud.Window {
	token, limit := tokenOf(r), 5000
	if !a.tokens[token] {
		token, limit = "", 60
	}
	if a.windows[token] == nil {
		a.windows[token] = &fakecloud.Window{Limit: limit, Per: time.Hour}
	}
	a.windows[token].Count(r.At)
	return a.windows[token]
}
