package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/seatrial/seatrial/internal/clock"
	"github.com/seatrial/seatrial/internal/trace"
)

func TestAWriteIsRecordedWithItsChangesBeforeItReturns(t *testing.T) {
	f := newFixture(t)
	f.unsynced = append(f.unsynced, newThing("one", "False"))
	f.Expect(f.request(trace.Scenario, http.MethodPost, things, `{"metadata":{"name":"one"}}`)).To(gomega.Equal("200 {}"))
	f.Expect(f.served).To(gomega.HaveExactElements(`POST {"metadata":{"name":"one"}}`))
	f.Expect(f.gateway.View.Store.List(thingKind)).To(gomega.HaveLen(1))

	f.unsynced = append(f.unsynced, newThing("one", "False"))
	f.statuses(1, http.MethodPatch, thingOne+"/status")
	f.statuses(1, http.MethodGet, thingOne)
	f.statuses(1, http.MethodPut, thingOne+"?dryRun=All")
	f.status, f.body = http.StatusConflict, `{"message":"stale"}`
	f.statuses(1, http.MethodPut, thingOne)
	f.Expect(f.entries).To(gomega.HaveExactElements(
		"scenario write one: create", "scenario change one", "scenario condition one",
		"operator write one: patch status", "operator change one",
		"operator write one: update: 409 stale (failed)"))
}

func TestNothingPassesFromACrashedOperatorOrAfterTheEnd(t *testing.T) {
	f, ended := newFixture(t), gomega.MatchError(gomega.ContainSubstring("the process has ended"))
	f.crashed = true
	f.Expect(f.request(trace.Operator, http.MethodDelete, thingOne, "")).Error().To(ended)
	f.Expect(f.request(trace.ClusterAPI, http.MethodGet, thingOne, "")).To(gomega.Equal("200 {}"))
	f.end()
	f.Expect(f.request(trace.ClusterAPI, http.MethodDelete, thingOne, "")).Error().To(ended)
	f.Expect(f.served).To(gomega.HaveExactElements("GET"))
	f.Expect(f.entries).To(gomega.BeEmpty())
	f.Expect(f.breakdowns).To(gomega.BeEmpty())
}

func TestAWatchIsRefused(t *testing.T) {
	f := newFixture(t)
	f.Expect(f.request(trace.Operator, http.MethodGet, things+"?watch=true", "")).Error().To(gomega.MatchError(gomega.ContainSubstring("virtual time")))
	f.Expect(f.served).To(gomega.BeEmpty())
}

func TestTheCallersDeadlineIsIgnored(t *testing.T) {
	f := newFixture(t)
	expired, cancel := context.WithDeadline(t.Context(), clock.Start())
	defer cancel()
	response, err := f.gateway.Transport(trace.Operator, nil).RoundTrip(httptest.NewRequestWithContext(expired, http.MethodDelete, thingOne, nil))
	f.Expect(err).NotTo(gomega.HaveOccurred())
	f.Expect(response.Body.Close()).To(gomega.Succeed())
	f.Expect(f.served).To(gomega.HaveExactElements("DELETE"))
}

func TestNoReplyOrAStallIsABreakdownAndAnInjectedTimeoutIsNot(t *testing.T) {
	f := newFixture(t)
	f.gateway.Faults.Inject(Fault{Kind: thingKind, Access: Reads, Status: http.StatusGatewayTimeout, Times: 1, OnFire: func() {}})
	f.Expect(f.statuses(1, http.MethodGet, thingOne)).To(gomega.HaveExactElements("504"))
	f.Expect(f.breakdowns).To(gomega.BeEmpty())

	f.status = http.StatusGatewayTimeout
	f.Expect(f.request(trace.Operator, http.MethodGet, thingOne, "")).Error().To(gomega.HaveOccurred())
	f.err = errors.New("connection refused")
	f.Expect(f.request(trace.Operator, http.MethodGet, thingOne, "")).Error().To(gomega.HaveOccurred())
	f.Expect(f.breakdowns).To(gomega.HaveExactElements(gomega.MatchError(gomega.ContainSubstring("stalled")), gomega.MatchError(f.err)))
}

func TestOnlyTheOperatorsMissingPermissionFailsTheScenario(t *testing.T) {
	f := newFixture(t)
	f.gateway.Faults.Inject(Fault{Kind: thingKind, Access: Reads, Status: http.StatusForbidden, Times: 1, OnFire: func() {}})
	f.statuses(1, http.MethodGet, thingOne)
	f.status, f.body = http.StatusForbidden, `{"message":"admission webhook \"a\" denied the request: you cannot do that"}`
	f.statuses(1, http.MethodDelete, thingOne)
	f.body = `{"message":"things.x.dev \"one\" is forbidden: User \"u\" cannot get resource \"things\""}`
	f.Expect(f.request(trace.Scenario, http.MethodGet, thingOne, "")).To(gomega.HavePrefix("403"))
	f.Expect(f.failures).To(gomega.BeEmpty())

	f.statuses(1, http.MethodGet, thingOne)
	f.Expect(f.failures).To(gomega.HaveExactElements(gomega.MatchError(gomega.ContainSubstring(`lacks a permission: things.x.dev "one"`))))
}

func TestTheCausesOfARefusalAreSortedInTheReplyAndTheTrace(t *testing.T) {
	f := newFixture(t)
	body, err := json.Marshal(apierrors.NewInvalid(thingKind, "one", field.ErrorList{field.Required(field.NewPath("b"), ""), field.Required(field.NewPath("a"), "")}).ErrStatus)
	f.Expect(err).NotTo(gomega.HaveOccurred())
	f.status, f.body = http.StatusUnprocessableEntity, string(body)
	sorted := gomega.ContainSubstring("[a: Required value, b: Required value]")
	f.Expect(f.request(trace.Operator, http.MethodPut, thingOne, "{}")).To(sorted)
	f.Expect(f.entries).To(gomega.HaveExactElements(sorted))
}

func TestTheMirrorAnswersReadsUntilAnotherProgramCanWrite(t *testing.T) {
	f := newFixture(t)
	f.mirrored, f.body = []byte("mirrored"), "served"
	f.Expect(f.request(trace.Operator, http.MethodGet, thingOne, "")).To(gomega.Equal("200 mirrored"))
	f.Expect(f.request(trace.Operator, http.MethodDelete, thingOne, "")).To(gomega.Equal("200 served"))
	f.gateway.Share()
	f.Expect(f.request(trace.Operator, http.MethodGet, thingOne, "")).To(gomega.Equal("200 served"))
}

func TestAnExternalOperatorKeepsWallTimesAndItsLeasesAreNoWrites(t *testing.T) {
	f := newFixture(t)
	f.body = `{"metadata":{"name":"named-by-the-reply","creationTimestamp":"wall time"}}`
	f.Expect(f.request(trace.Operator, http.MethodGet, thingOne, "")).To(gomega.ContainSubstring("virtual time"))
	for _, path := range []string{things, "/apis/coordination.k8s.io/v1/namespaces/a/leases"} {
		request := &Request{Request: httptest.NewRequestWithContext(t.Context(), http.MethodPost, path, nil), Body: []byte("protobuf"), Actor: trace.Operator}
		f.Expect(f.gateway.WallClockHandler()(request)).To(gomega.HaveField("Body", gomega.ContainSubstring("wall time")))
	}
	f.Expect(f.entries).To(gomega.HaveExactElements("operator write named-by-the-reply: create"))
}

func TestAroundWritesWrapsWritesAlone(t *testing.T) {
	f := newFixture(t)
	f.gateway.AroundWrites(func(next Handler) Handler {
		return func(r *Request) (*Reply, error) {
			f.served = append(f.served, "wrapped")
			return next(r)
		}
	})
	f.statuses(1, http.MethodGet, thingOne)
	f.statuses(1, http.MethodPut, thingOne)
	f.Expect(f.served).To(gomega.HaveExactElements("GET {}", "wrapped", "PUT {}"))
}

func TestAFaultFiresOnlyForTheOperatorsMatchingRequests(t *testing.T) {
	for access, want := range map[Access][]string{Reads: {"500", "200", "200"}, Writes: {"200", "500", "500"}, StatusWrites: {"200", "200", "500"}} {
		f := newFixture(t)
		f.gateway.Faults.Inject(Fault{Kind: thingKind, Access: access, Status: http.StatusInternalServerError, OnFire: func() {}})
		f.mirrored = []byte("{}")
		f.Expect([]string{
			f.statuses(1, http.MethodGet, thingOne)[0], f.statuses(1, http.MethodPut, thingOne)[0], f.statuses(1, http.MethodPut, thingOne+"/status")[0],
		}).To(gomega.Equal(want), "access %d", access)
		f.Expect(f.statuses(1, http.MethodPut, thingOne+"/status?dryRun=All")).To(gomega.HaveExactElements("200"))
		f.Expect(f.statuses(1, http.MethodPut, "/api/v1/namespaces/a/secrets/s/status")).To(gomega.HaveExactElements("200"))
		f.Expect(f.request(trace.ClusterAPI, http.MethodPut, thingOne+"/status", "{}")).To(gomega.Equal("200 {}"))
	}
}

func TestAFaultHasNoEffectAndKeepsToItsCountAndTime(t *testing.T) {
	f, fired := newFixture(t), 0
	f.gateway.Faults.Inject(Fault{Kind: thingKind, Status: http.StatusConflict, Skip: 1, Times: 2, OnFire: func() { fired++ }})
	f.Expect(f.statuses(4, http.MethodPut, thingOne)).To(gomega.HaveExactElements("200", "409", "409", "200"))
	f.Expect(fired).To(gomega.Equal(2))
	f.Expect(f.served).To(gomega.HaveLen(2))
	f.Expect(f.entries[1]).To(gomega.Equal("operator write one: update: 409 injected fault: Conflict (failed)"))

	until := clock.Start().Add(time.Minute)
	f.gateway.Faults.Inject(Fault{Kind: thingKind, Status: http.StatusTooManyRequests, Until: until, OnFire: func() {}})
	f.gateway.Faults.Inject(Fault{Kind: thingKind, Status: http.StatusServiceUnavailable, OnFire: func() {}})
	f.Expect(f.statuses(1, http.MethodPut, thingOne)).To(gomega.HaveExactElements("429"))
	f.clock.AdvanceTo(until)
	f.Expect(f.statuses(1, http.MethodPut, thingOne)).To(gomega.HaveExactElements("503"))
	f.gateway.Faults.Lift()
	f.Expect(f.statuses(1, http.MethodPut, thingOne)).To(gomega.HaveExactElements("200"))
}

func TestAfterWriteRunsOnceWhenTheOperatorsWriteIsRecorded(t *testing.T) {
	f := newFixture(t)
	f.gateway.Faults.AfterWrite(thingKind, 1, func() { f.entries = append(f.entries, "hook") })
	f.Expect(f.request(trace.Scenario, http.MethodDelete, thingOne, "")).To(gomega.Equal("200 {}"))
	f.statuses(3, http.MethodPut, thingOne)
	const update = "operator write one: update"
	f.Expect(f.entries).To(gomega.HaveExactElements("scenario write one: delete", update, update, "hook", update))
}
