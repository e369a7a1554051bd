package upstream

import (
	"bytes"
	"io"
	"net/http"
	"time"

	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
)

// Transport is the way to the API server for Controllers, given the scenario's clock.
func Transport(next http.RoundTripper, now func() time.Time) http.RoundTripper {
	return shareNameGenerator(replaceWallTimes(next, now))
}

// replaceWallTimes puts the virtual time in place of those that Cluster API took from the wall clock, for conditions and the like.
func replaceWallTimes(next http.RoundTripper, now func() time.Time) http.RoundTripper {
	began := time.Now()
	return apiserver.RoundTripper(func(request *http.Request) (*http.Response, error) {
		if request.Body == nil {
			return next.RoundTrip(request)
		}
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return nil, err
		}
		changed := *request
		changed.Body = io.NopCloser(bytes.NewReader(clock.ReplaceWallTimes(body, began, now().Format(time.RFC3339))))
		return next.RoundTrip(&changed)
	})
}
