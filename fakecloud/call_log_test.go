package fakecloud_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestALogThatForgetsOldCallsStillGivesThemAll(t *testing.T) {
	var seen []fakecloud.Call
	replays := 0
	cloud := fakecloud.NewHarness(fakecloud.Options{OnCall: func(c fakecloud.Call) { seen = append(seen, c) }}, fakecloud.HarnessOptions{
		OldCalls: func(count int) []fakecloud.Call {
			replays++
			return slices.Clone(seen[:count])
		},
	})
	acme := newAcme(cloud.Cloud)
	for range 2 {
		for range 3500 {
			acme.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, fmt.Sprint("/vms/", len(seen)), nil))
		}
		ft.Equal(t, slices.EqualFunc(cloud.Calls(), seen, func(a, b fakecloud.Call) bool { return a.Path == b.Path }), true)
		ft.Equal(t, replays, 1)
	}
}
