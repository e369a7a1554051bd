package apiserver_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/cucumber/godog"

	"github.com/seatrial/seatrial/internal/engine"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/kits"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/runner"
)

// BenchmarkAgainstBareReplay runs a cluster's create-and-delete scenario, and in turn sends only
// its writes to the same control plane, one after another. The scenario's time includes its wipe.
func BenchmarkAgainstBareReplay(b *testing.B) {
	t := &tape{}
	apiserver.WrapTransports(b, t.wrap)
	var bare time.Duration
	engine := engine.New(engine.Options{Subject: kits.Subject(), Progress: os.Stderr, Godog: func(sc *godog.ScenarioContext) {
		sc.Step("^the tape plays$", func(ctx context.Context) error {
			defer func(began time.Time) { bare += time.Since(began) }(time.Now())
			return t.play(ctx)
		})
	}})
	replay, err := feature.Parse("replay.feature", []byte("Feature: f\nScenario: s\nWhen the tape plays"))
	if err != nil {
		b.Fatal(err)
	}
	pool := runner.NewPool(b.Context(), engine, 1)
	defer pool.Close()

	for _, cloud := range []string{"stackit", "linode"} {
		b.Run(cloud, func(b *testing.B) {
			run := func(scenario feature.Scenario) time.Duration {
				o := pool.Run(scenario, runner.Settings{Seed: runner.DefaultSeed}, runner.DefaultTimeout)
				if o.Status != runner.Passed {
					b.Fatalf("%v: %+v %v", o.Status, o.Failure, o.Err)
				}
				return o.Duration
			}
			life, err := runner.Load(engine, feature.Selection{Paths: []string{"../../../features/lives/" + cloud + ".feature"}, Name: "with no machines"})
			if err != nil {
				b.Fatal(err)
			}
			run(life[0]) // It installs the CRDs.
			t.writes, t.recording = nil, true
			run(life[0])
			t.recording, bare = false, 0

			// One collection in the API server takes as long as a round, so a few rounds measure only who met it.
			const rounds = 100
			var whole time.Duration
			for b.Loop() {
				for range rounds {
					whole += run(life[0])
					run(replay[0])
				}
			}
			b.ReportMetric(float64(whole.Nanoseconds())/float64(b.N*rounds), "ns/op")
			b.ReportMetric(float64(len(t.writes)), "writes")
			b.ReportMetric(whole.Seconds()/bare.Seconds(), "times-bare")
		})
	}
}

type tape struct {
	recording bool
	writes    []write
}

type write struct {
	by      http.RoundTripper
	request *http.Request
	body    []byte
	answer  answer
}

// answer is what later writes may depend on.
type answer struct {
	Metadata struct{ UID, ResourceVersion string }
	status   int
}

func (t *tape) wrap(next http.RoundTripper) http.RoundTripper {
	return apiserver.RoundTripper(func(request *http.Request) (*http.Response, error) {
		if !t.recording || request.Method == http.MethodGet {
			return next.RoundTrip(request)
		}
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return nil, err
		}
		w := write{by: next, request: request, body: body}
		response, answer, err := w.send(request.Context(), body)
		w.answer = answer
		t.writes = append(t.writes, w)
		return response, err
	})
}

func (w write) send(ctx context.Context, body []byte) (_ *http.Response, a answer, _ error) {
	request := w.request.Clone(ctx)
	request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	response, err := w.by.RoundTrip(request)
	if err != nil {
		return nil, a, err
	}
	reply, err := io.ReadAll(response.Body)
	err = errors.Join(err, response.Body.Close(), json.Unmarshal(reply, &a))
	a.status, response.Body = response.StatusCode, io.NopCloser(bytes.NewReader(reply))
	return response, a, err
}

var identity = regexp.MustCompile(`("(?:uid|resourceVersion)":")([^"]+)`)

// play sends the writes again, with the UIDs and resource versions that they get this time.
func (t *tape) play(ctx context.Context) error {
	now := map[string]string{}
	for _, w := range t.writes {
		body := identity.ReplaceAllFunc(w.body, func(field []byte) []byte {
			parts := identity.FindSubmatch(field)
			return fmt.Append(nil, string(parts[1]), now[string(parts[2])])
		})
		_, got, err := w.send(ctx, body) //nolint:bodyclose // send has closed it.
		if err != nil || got.status != w.answer.status {
			return errors.Join(fmt.Errorf("%s %s gets %d, not %d", w.request.Method, w.request.URL.Path, got.status, w.answer.status), err)
		}
		now[w.answer.Metadata.UID], now[w.answer.Metadata.ResourceVersion] = got.Metadata.UID, got.Metadata.ResourceVersion
	}
	return nil
}
