package gateway

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/kube/replay"
	"github.com/seatrial/seatrial/internal/kube/store"
	"github.com/seatrial/seatrial/internal/stored"
	"github.com/seatrial/seatrial/internal/trace"
)

// Reporter takes what a gateway has to tell. A judge is one.
type Reporter interface {
	Record(*trace.Entry)
	// Fail gives a reason for the scenario to fail.
	Fail(error)
	// BreakDown says that the harness could not do its job, and returns the cause.
	BreakDown(error) error
}

// Options are what all gateways of a scenario share. All but Memory are required.
type Options struct {
	Scheme   *runtime.Scheme
	Now      func() time.Time
	Reporter Reporter
	// OperatorCrashed reports whether the operator is to reach nothing at this moment.
	OperatorCrashed func() bool
	// OnChange sees each change just before it is recorded.
	OnChange func(stored.Change)
	// Memory holds the answers that may be given again. Nil means that none is, which lets other programs use the API server.
	Memory *replay.Memory
}

// backend is what the layers need of an apiserver.Server.
type backend interface {
	Transport(*apiserver.User) http.RoundTripper
	Sync(ctx context.Context, revision int64) ([]stored.Change, error)
	Restamp(request *http.Request, reply []byte) (restamped []byte, revision int64, err error)
	ReadMirror(*apiserver.User, *http.Request) ([]byte, error)
	KindOf(schema.GroupResource) schema.GroupKind
}

// Gateway leads to one API server, for one scenario.
type Gateway struct {
	// Site is the API server's name. The management cluster's is empty.
	Site   string
	Server *apiserver.Server
	// Store holds what is stored now, and View what the operator's caches have of it.
	Store *store.Store
	View  *View
	// Faults are those of the operator's requests.
	Faults *Faults
	// Client writes as the scenario, an administrator.
	Client client.Client

	ctx     context.Context
	options Options
	backend backend
	// shared is set once another program can write, so that the store may be behind.
	shared bool
	// used has each manifests.Permission that the operator has used as a key.
	used sync.Map
	// aroundWrites is the layer that AroundWrites was given, if any.
	aroundWrites Layer
	// policiesChanged is set once the scenario has stored an admission policy.
	policiesChanged bool
	// replayer is nil if no answer is replayed.
	replayer *apiserver.Replayer
	replayed atomic.Int64
}

// Open lends an API server to a scenario, until the context ends.
func Open(ctx context.Context, site string, server *apiserver.Server, options Options) (_ *Gateway, err error) {
	var objects *store.Store
	var replayer *apiserver.Replayer
	if options.Memory == nil {
		objects, err = server.Begin(ctx, options.Now)
	} else {
		objects, replayer, err = server.BeginWithReplay(ctx, options.Now)
	}
	if err != nil {
		return nil, err
	}
	g := newGateway(ctx, server, objects, options)
	g.Site, g.Server, g.replayer = site, server, replayer
	g.Client, err = g.NewClient(trace.Scenario, server.Admin)
	return g, err
}

// Wipe undoes all that the scenario has stored, so that the API server can be lent to the next.
func (g *Gateway) Wipe(ctx context.Context) error {
	if err := g.Server.Wipe(ctx); err != nil || !g.policiesChanged {
		return err
	}
	return g.Server.AwaitPolicies(ctx)
}

func newGateway(ctx context.Context, backend backend, objects *store.Store, options Options) *Gateway {
	return &Gateway{
		Store: objects, View: newView(objects, options.Now), Faults: &Faults{now: options.Now},
		ctx: ctx, options: options, backend: backend,
	}
}

// NewClient returns a client with no cache, whose writes are recorded as an actor's.
func (g *Gateway) NewClient(actor trace.Actor, user *apiserver.User) (client.Client, error) {
	return client.New(user.Config(g.Transport(actor, user)), client.Options{Scheme: g.options.Scheme, Mapper: g.Server.Kinds})
}

// Share says that another program can write to the API server from now on. Every read then goes to the API server.
func (g *Gateway) Share() { g.shared = true }

// AroundWrites wraps every actor's writes, next to the API server. It is for a driver
// that must keep serving its operator while the API server waits for that operator's webhook.
func (g *Gateway) AroundWrites(layer Layer) { g.aroundWrites = layer }

// AddCRD installs a CRD for the rest of the scenario.
func (g *Gateway) AddCRD(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) error {
	if g.Server.Offers(crd.Name) {
		return fmt.Errorf("the CRD %s is always installed, and a scenario cannot replace it: leave it out", crd.Name)
	}
	if err := g.suspendReplay(); err != nil {
		return g.options.Reporter.BreakDown(err)
	}
	if err := g.Server.AddCRD(ctx, crd); err != nil {
		return err
	}
	// The changes by which it came to be established are the API server's business and vary, so they are not recorded.
	if _, err := g.backend.Sync(ctx, 0); err != nil {
		return g.options.Reporter.BreakDown(err)
	}
	g.View.follow()
	key := object.NewKey(apiextensionsv1.Kind("CustomResourceDefinition"), "", crd.Name)
	g.Record(&trace.Entry{Type: trace.Write, Actor: trace.Scenario, Text: "create", Object: key})
	return nil
}

// Require fails the scenario unless the operator's user may do something. It is for
// what a real cache or recorder would have asked the API server for, and ours does not.
func (g *Gateway) Require(user *apiserver.User, permission apiserver.Permission) {
	g.NoteUse(permission)
	allowed, err := g.Server.May(g.ctx, user, permission)
	switch {
	case err != nil:
		_ = g.options.Reporter.BreakDown(err)
	case !allowed:
		g.failForPermission(fmt.Sprintf("it cannot %s %s", permission.Verb, permission.Resource))
	}
}

func (g *Gateway) failForPermission(message string) {
	g.options.Reporter.Fail(fmt.Errorf("the operator's RBAC role lacks a permission: %s", message))
}

// KindOf returns the kind behind a resource. It is zero if there is none.
func (g *Gateway) KindOf(resource schema.GroupResource) schema.GroupKind {
	return g.backend.KindOf(resource)
}
