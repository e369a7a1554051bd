package world

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/outside"
)

// cloudOptions adapts the fake cloud to an outside operator, if there is one.
func (g *guest) cloudOptions(options fakecloud.Options) fakecloud.Options {
	if g != nil {
		options.Around, options.CallerOf, options.WallTime = g.gate, g.callerOf, true
	}
	return options
}

// gate makes each cloud call a visit.
func (g *guest) gate(fake http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		run := g.running.Load()
		body, err := io.ReadAll(io.LimitReader(r.Body, fakecloud.MaxBodyBytes+1))
		if err != nil || run == nil {
			panic(http.ErrAbortHandler)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(run.ctx, cancel)()

		reply, answered := httptest.NewRecorder(), false
		var held <-chan struct{}
		g.visit(ctx, run, g.lookups, func() {
			g.stir()
			answered = answer(fake, reply, r)
			if late := time.Duration(g.operator.hold.Swap(0)); late > 0 && answered {
				until := g.Now().Add(late)
				held = g.keepBack(wait{until: until, over: func() bool { return !g.Now().Before(until) }})
			}
		})
		if held != nil {
			select {
			case <-held:
			case <-ctx.Done():
				answered = false
			}
		}
		if !answered {
			panic(http.ErrAbortHandler)
		}
		writeReply(w, reply.Code, reply.Header(), reply.Body.Bytes())
	})
}

// answer reports false if the fake drops the connection.
func answer(fake http.Handler, w http.ResponseWriter, r *http.Request) (answered bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != http.ErrAbortHandler { //nolint:errorlint // It is never wrapped.
			panic(cause)
		}
	}()
	fake.ServeHTTP(w, r)
	return true
}

// Objects returns the stored objects that the operator may be reconciling.
func (g *guest) Objects() (objects []*unstructured.Unstructured) {
	for _, kind := range g.family.kinds {
		if !strings.HasSuffix(kind.Kind, "Template") {
			objects = append(objects, g.List(kind)...)
		}
	}
	return objects
}

func (g *guest) evidence() outside.Evidence {
	return outside.Evidence{Objects: g.Objects(), Resources: g.cloud.Resources(), Maker: func(r fakecloud.Resource) (object.Key, bool) {
		m, known := g.makers[r.MadeFor]
		return m.key, known
	}}
}

// callerOf ties a call to an object. Failing that it still has a cluster, if there is only one.
func (g *guest) callerOf(r *fakecloud.Request) fakecloud.Caller {
	evidence := g.evidence()
	if key, found := evidence.Subject(r); found {
		g.actFor(key)
		return g.CallerFor(key, "")
	}
	unknown := fakecloud.Caller{Kind: outside.Unknown}
	for n, o := range evidence.Objects {
		its := fakecloud.Caller{Kind: outside.Unknown, Namespace: o.GetNamespace(), Cluster: g.clusterOf[object.KeyOf(o)]}
		if its.Cluster == "" || n > 0 && its != unknown {
			return fakecloud.Caller{Kind: outside.Unknown}
		}
		unknown = its
	}
	return unknown
}

// attribute gives an object the resources whose IDs the operator has just stored in it.
func (g *guest) attribute(change object.Change) {
	if g.MemberOf(change.Key.GroupKind()) == nil {
		return
	}
	for _, ref := range g.evidence().Claimed(change) {
		g.cloud.Reassign(ref, g.CallerFor(change.Key, ""))
		g.book(g.kubelet)
	}
}
