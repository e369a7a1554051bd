package apiserver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/internal/kube/controlplane"
	"github.com/seatrial/seatrial/internal/kube/store"
)

// Server is a running control plane.
type Server struct {
	// Admin is the administrator, whom no trace records.
	Admin *User
	// Users holds one for each of Options.Roles.
	Users map[string]*User
	// Client acts as Admin.
	Client client.Client
	Kinds  *Kinds

	plane        *controlplane.Plane
	mirror       *mirror
	crds         *installer
	converters   *converters
	allowsReplay bool
}

// Options say what a Server has for every scenario.
type Options struct {
	// CRDs are offered: each is installed when it is first asked for.
	CRDs []*apiextensionsv1.CustomResourceDefinition
	// Roles holds what each user may do, by name.
	Roles    map[string][]rbacv1.PolicyRule
	Policies Policies
	// Frugal trades speed for memory.
	Frugal bool
}

// Start starts a control plane.
func Start(ctx context.Context, binaries controlplane.Binaries, scheme *runtime.Scheme, options Options) (_ *Server, err error) {
	s, crds := &Server{Users: map[string]*User{}, converters: newConverters(), allowsReplay: options.Policies.allowReplay()}, options.CRDs
	defer func() {
		if err != nil {
			s.Stop()
		}
	}()
	s.plane, err = controlplane.Start(ctx, binaries, controlplane.Options{
		Frugal: options.Frugal,
		Users:  slices.Collect(maps.Keys(options.Roles)),
		APIServerFlags: map[string]string{
			// The mirror reads etcd.
			"storage-media-type": runtime.ContentTypeJSON,
			// Nothing watches, and every read should be current.
			"watch-cache": "false",
			// These cost time in each request, and nothing uses them.
			"enable-priority-and-fairness": "false",
			"disabled-metrics": "apiserver_admission_controller_admission_duration_seconds,apiserver_request_filter_duration_seconds," +
				"apiserver_admission_step_admission_duration_seconds,apiserver_admission_step_admission_duration_seconds_summary",
		},
		BeforeAPIServer: func(etcdURL string) (err error) {
			if s.mirror, err = newMirror(etcdURL, crds); err != nil {
				return err
			}
			return s.mirror.storePolicies(ctx, options.Policies)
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
	config := s.Admin.Config(s.Transport(s.Admin))
	if s.Client, err = client.New(config, client.Options{Scheme: scheme, Mapper: s.Kinds}); err != nil {
		return nil, err
	}
	for name, rules := range options.Roles {
		if s.Users[name], err = s.addUser(ctx, name, rules); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Begin lends the server to a scenario, and returns the store that mirrors it.
// All that was set up before the first Begin stays for every scenario.
func (s *Server) Begin(ctx context.Context, now func() time.Time) (*store.Store, error) {
	return s.mirror.begin(ctx, now, false)
}

// BeginWithReplay is Begin for a scenario whose requests may be answered in the API server's place. No other
// program may use the server meanwhile. The Replayer is nil if an admission policy rules that out.
func (s *Server) BeginWithReplay(ctx context.Context, now func() time.Time) (*store.Store, *Replayer, error) {
	objects, err := s.mirror.begin(ctx, now, s.allowsReplay)
	if err != nil || !s.allowsReplay {
		return objects, nil, err
	}
	return objects, &Replayer{kinds: s.Kinds, cache: s.mirror.writeBack}, nil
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
	s.converters.server.Close()
}

// Transport returns a user's way to the API server, which installs CRDs as they are asked for.
func (s *Server) Transport(user *User) http.RoundTripper {
	return s.crds.before(s.throughWriteBack(user.transport))
}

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
