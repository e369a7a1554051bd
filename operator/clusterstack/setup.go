package clusterstack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/operator"
	"github.com/seatrial/seatrial/operator/clusterstack/api/v1alpha1"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/admission"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/controller"
	"github.com/seatrial/seatrial/operator/clusterstack/internal/source"
)

// Options say where releases come from. Set one field. If none is set, or the
// one is incomplete, the controllers still run, and say so in a condition.
type Options struct {
	GitHub *GitHub
	OCI    *OCI
	// Folder holds the assets of each release in cluster-stacks/NAME/. It cannot be subscribed to.
	Folder fs.FS
}

// GitHub is a repository with a GitHub release for each release of a stack.
type GitHub struct {
	// URL is the base of the API. Unset means https://api.github.com.
	URL               string
	Owner, Repository string
	// Token goes to the API's host and to no other. Unset means anonymous access.
	Token string
}

// OCI is a repository in a registry, with a tag for each release of a stack.
type OCI struct {
	// Repository is host[:port]/path.
	Repository string
	// Registry is the only host[:port] that is given credentials. Unset means that of Repository.
	Registry string
	// Username and Password answer the registry's challenge. Unset means anonymous access.
	Username, Password string
	// AccessToken is sent, in base64, in place of a token from the registry. Unset means that one is fetched.
	AccessToken string
	// PlainHTTP is for a registry without TLS.
	PlainHTTP bool
}

// AddToScheme registers the cluster stack kinds, and the Cluster API kinds that their controllers read.
func AddToScheme(scheme *runtime.Scheme) error {
	return errors.Join(v1alpha1.AddToScheme(scheme), clusterv1.AddToScheme(scheme))
}

// Setup adds the ClusterStack and ClusterStackRelease controllers to a manager whose scheme has been through AddToScheme.
func Setup(_ context.Context, mgr ctrl.Manager, shared operator.Options, opts Options) error {
	releases := opts.source(shared.WithDefaults())
	if err := controller.SetupStack(mgr, shared, releases); err != nil {
		return fmt.Errorf("setting up the ClusterStack controller: %w", err)
	}
	if err := controller.SetupRelease(mgr, shared, releases); err != nil {
		return fmt.Errorf("setting up the ClusterStackRelease controller: %w", err)
	}
	return nil
}

// Webhooks returns the validating webhooks by their paths. The reader should go past any cache.
func Webhooks(scheme *runtime.Scheme, live client.Reader, opts Options) map[string]http.Handler {
	return admission.Handlers(scheme, live, opts.Folder != nil)
}

func (o Options) source(shared operator.Options) source.Source {
	switch {
	case o.Folder != nil:
		return source.Folder{FS: o.Folder}
	case o.OCI != nil:
		return source.NewOCI(shared, source.OCI(*o.OCI))
	case o.GitHub != nil:
		return source.NewGitHub(shared, source.GitHub(*o.GitHub))
	}
	return source.Misconfigured("none was chosen")
}
