package cloud_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/internal/cloud"
)

// scripted notes the requests that reach it, and throttles those for the path /limited.
type scripted struct{ seen []string }

func (s *scripted) RoundTrip(req *http.Request) (*http.Response, error) {
	s.seen = append(s.seen, req.Method+req.URL.Path)
	status, ok := map[string]int{"/limited": 429, "/missing": 404, "/broken": 500}[req.URL.Path]
	if !ok {
		status = 200
	}
	return &http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(req.URL.Path))}, nil
}

// send makes requests written as "GET/path" or "GET/path:token".
func send(ctx context.Context, t *testing.T, through http.RoundTripper, requests string) {
	for request := range strings.FieldsSeq(requests) {
		request, token, _ := strings.Cut(request, ":")
		method, path, _ := strings.Cut(request, "/")
		req, _ := http.NewRequestWithContext(ctx, method, "/"+path, nil)
		req.Header.Set("Authorization", token)
		resp, err := through.RoundTrip(req)
		if err != nil {
			t.Fatal(err)
		}
		if body, _ := io.ReadAll(resp.Body); string(body) != req.URL.Path || resp.Body.Close() != nil {
			t.Errorf("%s got the reply %q", request, body)
		}
	}
}

func TestBookmarkRepeatsOnlyReadsThatStillHold(t *testing.T) {
	for name, tc := range map[string]struct {
		first        string
		pause        time.Duration
		second, sent string
		advanced     bool
	}{
		"goes on where it stopped": {"GET/a GET/missing GET/limited", time.Minute, "GET/a GET/missing GET/b", "GET/b", true},
		"gets no further":          {"GET/a POST/limited", time.Minute, "GET/a POST/limited", "POST/limited", false},
		"a failed read":            {"GET/broken GET/limited", time.Minute, "GET/broken", "GET/broken", false},
		"an earlier write":         {"GET/a POST/broken GET/b GET/limited", time.Minute, "GET/a GET/b", "GET/a", true},
		"a new write":              {"GET/a GET/limited", time.Minute, "GET/a DELETE/a GET/a GET/a", "DELETE/a GET/a GET/a", true},
		"other credentials":        {"GET/a:old GET/limited", time.Minute, "GET/a:new", "GET/a", true},
		"too long ago":             {"GET/a GET/limited", 16 * time.Minute, "GET/a", "GET/a", false},
	} {
		t.Run(name, func(t *testing.T) {
			vendor, start := &scripted{}, time.Unix(0, 0)
			transport := cloud.NewCaller(operator.Options{Transport: vendor}, "test", nil).Resumable().Transport()
			ctx, first := cloud.Resume(t.Context(), nil, start)
			send(ctx, t, transport, tc.first)
			vendor.seen = nil
			ctx, second := cloud.Resume(t.Context(), first, start.Add(tc.pause))
			send(ctx, t, transport, tc.second)
			if sent := strings.Join(vendor.seen, " "); !first.Throttled() || sent != tc.sent || second.Advanced() != tc.advanced {
				t.Errorf("throttled %v, then sent %q and advanced %v", first.Throttled(), sent, second.Advanced())
			}
			if tc.sent != tc.second && !second.ReadAt().Equal(start) {
				t.Errorf("old reads pass for ones of %v", second.ReadAt())
			}
		})
	}
}
