package fakecloud_test

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func TestAFieldThatIsNotModelledIsNamed(t *testing.T) {
	f := start(t, fakecloud.Options{})
	accept := fakecloud.Handler(func(*fakecloud.Request) (fakecloud.Reply, error) { return fakecloud.Text(http.StatusOK, ""), nil })
	f.acme.Serve(fakecloud.Service{Refuse: func(e *fakecloud.Error) fakecloud.Reply { return fakecloud.Text(e.Status, e.Message) }}).
		Handle("POST /racks", fakecloud.Create, fakecloud.Server, accept.Without("slots.gpu"))
	for body, isSet := range map[string]bool{
		`{"slots": {"gpu": 1}}`:                        true,
		`{"slots": [{}, {"gpu": "large"}]}`:            true,
		`{"slots": {"gpu": {"kinds": [{"a": true}]}}}`: true,
		`{"slots": {"gpu": {"a": [], "b": null}}}`:     false,
		`{"slots": [{"gpu": 0}, {"gpu": ""}]}`:         false,
		`{"slots": {"gpu": false, "cpu": 2}}`:          false,
		`{"slots": 1, "gpu": 1}`:                       false,
		`{`:                                            false,
	} {
		status, reply := f.send(http.MethodPost, "/racks", body)
		if refused := status == http.StatusNotImplemented; refused != isSet || f.LastCall().Unmodelled != isSet {
			t.Errorf("%s: got %d %s, marked: %t", body, status, reply, f.LastCall().Unmodelled)
		}
		if isSet {
			ft.Equal(t, reply, "the fake cloud does not model the field slots.gpu")
		}
	}
}

func TestAnInjected501IsNoGapInTheFake(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.Inject(fakecloud.Fault{Status: http.StatusNotImplemented})
	ft.Equal(t, f.create("web"), http.StatusNotImplemented)
	ft.Equal(t, f.LastCall().Unmodelled, false)
}

func TestAnUnservedPathIsNotTakenForAnID(t *testing.T) {
	f := start(t, fakecloud.Options{})
	f.acme.LeaveUnserved(regexp.MustCompile(`^/vms/all$`))
	for path, unknown := range map[string]bool{"/vms/all": true, "/vms/1": false} {
		f.send(http.MethodDelete, path, "")
		ft.Equal(t, f.LastCall().UnknownRoute, unknown)
	}
}
