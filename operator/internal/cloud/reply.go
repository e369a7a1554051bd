package cloud

import (
	"bytes"
	"io"
	"net/http"
	"strconv"
	"time"
)

const maxErrorBody = 64 << 10

// reply is what came back for a call's last request. SDKs drop parts of it from their errors.
type reply struct {
	status     int
	retryAfter string
	body       []byte
	err        error
}

type replyKey struct{}

// recorder notes each reply in the context of the call that asked for it.
type recorder struct{ next http.RoundTripper }

func (r recorder) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := r.next.RoundTrip(req)
	last, ok := req.Context().Value(replyKey{}).(*reply)
	if !ok {
		return resp, err
	}
	if err != nil {
		*last = reply{err: err}
		return nil, err
	}
	*last = reply{status: resp.StatusCode, retryAfter: resp.Header.Get("Retry-After")}
	if resp.StatusCode >= http.StatusMultipleChoices {
		// The status is the verdict, even if its explanation is cut short.
		last.body, _ = io.ReadAll(io.LimitReader(resp.Body, maxErrorBody))
		_ = resp.Body.Close()
		resp.Body = io.NopCloser(bytes.NewReader(last.body))
	}
	return resp, nil
}

// parseRetryAfter reads either form of the header: seconds, or a date.
func parseRetryAfter(header string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(date.Sub(now), 0)
	}
	return 0
}
