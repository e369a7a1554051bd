package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/manager"
	"github.com/seatrial/seatrial/internal/trace"
)

// cloudTransport uses no proxy, and fails the scenario rather than leave this machine.
func (w *World) cloudTransport() http.RoundTripper {
	transport := &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			if connection := w.cloud.Dial(address); connection != nil {
				return connection, nil
			}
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
		response, err := transport.RoundTrip(request.WithContext(w.ctx))
		if hold := time.Duration(w.operator.hold.Swap(0)); hold > 0 && err == nil {
			if err := w.awaitReply(request.Context(), hold); err != nil {
				return nil, errors.Join(err, response.Body.Close())
			}
		}
		return response, err
	})
}

// HoldReply makes the reply to the cloud call that is under way come late. The
// reconcile waits for it, and the rest of the world goes on.
func (w *World) HoldReply(late time.Duration) { w.operator.hold.Store(int64(late)) }

// HoldsReply reports whether a reconcile is waiting for such a reply.
func (w *World) HoldsReply() bool { return w.operator.waiting.Load() > 0 }

// awaitReply suspends the reconcile until the reply comes, or the caller gives up.
func (w *World) awaitReply(caller context.Context, late time.Duration) error {
	var outcome error
	if deadline, ok := caller.Deadline(); ok {
		// It was set on the wall clock a moment ago. Rounding up takes that moment out.
		if patience := time.Until(deadline).Truncate(time.Second) + time.Second; patience <= late {
			late, outcome = patience, context.DeadlineExceeded
		}
	}
	w.operator.waiting.Add(1)
	defer w.operator.waiting.Add(-1)
	return cmp.Or(manager.Suspend(w.currentTurn(), w.Now().Add(late)), outcome)
}

func (w *World) onCall(call fakecloud.Call) {
	actor, key := w.subject()
	w.Record(&trace.Entry{Type: trace.Call, Actor: actor, Object: key, Call: &call})
	if call.UnknownRoute && actor == trace.Operator {
		w.fail(fmt.Errorf("the fake %s cloud has no route %s %s", call.Vendor, call.Method, call.Path))
	}
	// A scenario that went on would judge how the operator takes a 501 that no real cloud sends.
	if call.Unmodelled && actor == trace.Operator {
		w.fail(fmt.Errorf("%s %s to %s: %s", call.Method, call.Path, call.Vendor, call.Error))
	}
}

func (w *World) onCloudChange(change fakecloud.Change) {
	if change.Kind == fakecloud.Server {
		w.noteServer(change.Resource)
	}
	w.Record(&trace.Entry{
		Type: trace.Resource, Actor: trace.Cloud, Object: w.makers[change.Resource.MadeFor].key,
		Resource: &change, Text: string(change.What),
	})
	if change.Kind == fakecloud.Server {
		w.book(w.kubelet)
	}
}
