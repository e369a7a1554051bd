package apiserver

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/internal/store"
	"github.com/seatrial/seatrial/internal/harness/controlplane"
)

// Server is a running control plane.
type Server struct {
	// Admin is the administrator, whom no trace records.
	Admin *User
	// Client acts as Admin.
	Client client.Client
	Kinds  *Kinds

	plane  *controlplane.Plane
	mirror *mirror
	crds   *installer
}

// Start starts a control plane that offers the given CRDs, and enforces the policies.
func Start(ctx context.Context, binaries controlplane.Binaries, scheme *runtime.Scheme, crds []*apiextensionsv1.CustomResourceDefinition, policies Policies) (_ *Server, err error) {
	s := &Server{}
	defer func() {
		if err != nil {
			s.Stop()
		}
	}()
	s.plane, err = controlplane.Start(ctx, binaries, controlplane.Options{
		APIServerFlags: map[string]string{
			// The mirror reads etcd.
			"storage-media-type": runtime.ContentTypeJSON,
			// Nothing watches, and every read should be current.
			"watch-cache": "false",
			// This only spends time and writes in the background.
			"enable-priority-and-fairness": "false",
		},
		BeforeAPIServer: func(etcdURL string) (err error) {
			if s.mirror, err = newMirror(etcdURL, crds); err != nil {
				return err
			}
			return s.mirror.plant(ctx, policies)
		},
	})
	if err != nil {
		return nil, err
	}
	if s.Admin, err = newUser(s.plane.Config); err != nil {
		return nil, err
	}
	if s.Kinds, err = discoverKinds(s.Admin, crds); err != nil {
		return nil, err
	}
	s.crds = newInstaller(s, crds)
	config := s.Admin.Config(s.crds.before(s.Admin.transport))
	if s.Client, err = client.New(config, client.Options{Scheme: scheme, Mapper: s.Kinds}); err != nil {
		return nil, err
	}
	return s, nil
}

// Begin lends the server to a scenario, and returns the store that mirrors it.
// All that was set up before the first Begin stays for every scenario.
func (s *Server) Begin(ctx context.Context, now func() time.Time) (*store.Store, error) {
	return s.mirror.begin(ctx, now)
}

// Wipe undoes all that was stored since Begin.
func (s *Server) Wipe(ctx context.Context) error {
	if err := s.mirror.wipe(ctx); err != nil {
		return fmt.Errorf("wiping etcd: %w", err)
	}
	return s.crds.forgetAdded(ctx)
}

// Alive ends if the API server or etcd dies.
func (s *Server) Alive() context.Context { return s.plane.Alive() }

// Stop ends the control plane.
func (s *Server) Stop() {
	if s.mirror != nil {
		s.mirror.close()
	}
	if s.plane != nil {
		s.plane.Stop()
	}
}

// Transport returns a user's way to the API server, which installs CRDs as they are asked for.
func (s *Server) Transport(user *User) http.RoundTripper { return s.crds.before(user.transport) }

// Await waits until the API server has taken up a change to its own
// configuration. It does that in the background, and says so in no other way.
func Await(ctx context.Context, what string, done func(context.Context) (bool, error)) error {
	err := wait.PollUntilContextTimeout(ctx, 5*time.Millisecond, 3*time.Minute, true, done)
	if err != nil {
		return errors.Join(fmt.Errorf("waiting for %s", what), err)
	}
	return nil
}

// Config returns client settings that reach the API server through transport.
func (u *User) Config(transport http.RoundTripper) *rest.Config {
	return &rest.Config{
		Host:           u.host,
		Transport:      transport,
		QPS:            -1,
		WarningHandler: rest.NoWarnings{},
		ContentConfig:  rest.ContentConfig{ContentType: runtime.ContentTypeJSON},
	}
}
