package fakecloud_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

// dropped stands for the status of a call that got no reply.
const dropped = 0

type fixture struct {
	*ft.World
	t    testing.TB
	acme *fakecloud.Vendor
	url  string
}

func start(t testing.TB, opts fakecloud.Options) *fixture {
	f := &fixture{World: ft.NewWorld(t, opts), t: t}
	f.acme = newAcme(f.Cloud)
	f.url = ft.OK(f.acme.URL())(t)
	return f
}

func (f *fixture) send(method, path, body string) (status int, reply string) {
	req := ft.OK(http.NewRequestWithContext(f.t.Context(), method, f.url+path, strings.NewReader(body)))(f.t)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return dropped, ""
	}
	defer func() { _ = resp.Body.Close() }()
	return resp.StatusCode, string(ft.OK(io.ReadAll(resp.Body))(f.t))
}

func (f *fixture) create(name string) int {
	status, _ := f.send(http.MethodPost, "/vms", `{"name": "`+name+`"}`)
	return status
}

func (f *fixture) createTimes(n int) []int {
	statuses := make([]int, n)
	for i := range statuses {
		statuses[i] = f.create("web")
	}
	return statuses
}

func (f *fixture) deleteOnly() { f.send(http.MethodDelete, "/vms/"+f.Only(fakecloud.Server).ID, "") }
