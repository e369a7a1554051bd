package world

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/internal/apiserver"
	"github.com/seatrial/seatrial/harness/trace"
)

// cloudTransport uses no proxy, and fails the scenario rather than leave this machine.
func (w *World) cloudTransport() http.RoundTripper {
	transport := &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			if to, err := netip.ParseAddrPort(address); err != nil || !to.Addr().IsLoopback() {
				refusal := fmt.Errorf("the operator tried to reach %s, which is not the fake cloud", address)
				w.fail(refusal)
				return nil, refusal
			}
			return new(net.Dialer).DialContext(ctx, network, address)
		},
	}
	return apiserver.RoundTripper(func(request *http.Request) (*http.Response, error) {
		// The caller's deadline is on the wall clock, where a busy machine could make it pass.
		return transport.RoundTrip(request.WithContext(w.ctx))
	})
}

func (w *World) onCall(call fakecloud.Call) {
	actor, key := w.subject()
	w.Record(&trace.Entry{Type: trace.Call, Actor: actor, Object: key, Call: &call})
	if call.UnknownRoute {
		w.fail(fmt.Errorf("the fake %s cloud has no route %s %s", call.Vendor, call.Method, call.Path))
	}
}

func (w *World) onCloudChange(change fakecloud.Change) {
	w.Record(&trace.Entry{
		Type: trace.Resource, Actor: trace.Cloud, Object: w.makers[change.Resource.MadeFor].key,
		Resource: &change, Text: string(change.What),
	})
	if change.Kind == fakecloud.Server {
		w.book(w.kubelet)
	}
}
