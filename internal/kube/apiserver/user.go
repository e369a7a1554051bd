package apiserver

import (
	"context"
	"net/http"
	"sync"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
)

// User is someone whom the API server knows.
type User struct {
	// name is empty for the administrator.
	name      string
	host      string
	transport http.RoundTripper
	answers   sync.Map // of Permission to bool; a user's role never changes
}

// Name is empty for the administrator.
func (u *User) Name() string { return u.name }

// Permission is a verb on a resource, in every namespace.
type Permission struct {
	Verb     string
	Resource schema.GroupResource
}

func newUser(config *rest.Config) (*User, error) {
	transport, err := rest.TransportFor(config)
	return &User{host: config.Host, transport: transport}, err
}

// addUser lets a user do what the rules say, and no more.
func (s *Server) addUser(ctx context.Context, name string, rules []rbacv1.PolicyRule) (*User, error) {
	user, err := newUser(s.plane.User(name))
	if err != nil {
		return nil, err
	}
	user.name = name

	// No such resource exists. The right to it shows that the role is in force.
	probe := Permission{"get", schema.GroupResource{Group: "seatrial.dev", Resource: "probes"}}
	role := &rbacv1.ClusterRole{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Rules: append([]rbacv1.PolicyRule{{
			Verbs: []string{probe.Verb}, APIGroups: []string{probe.Resource.Group}, Resources: []string{probe.Resource.Resource},
		}}, rules...),
	}
	if err := s.Client.Create(ctx, role); err != nil {
		return nil, err
	}
	if err := s.Client.Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: name},
		Subjects:   []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: name}},
	}); err != nil {
		return nil, err
	}
	return user, Await(ctx, "the role "+name, func(ctx context.Context) (bool, error) { return s.review(ctx, user, probe) })
}

// May reports whether the API server would let the user do something.
func (s *Server) May(ctx context.Context, user *User, p Permission) (bool, error) {
	if user == s.Admin {
		return true, nil
	}
	if answer, ok := user.answers.Load(p); ok {
		return answer.(bool), nil
	}
	allowed, err := s.review(ctx, user, p)
	if err == nil {
		user.answers.Store(p, allowed)
	}
	return allowed, err
}

func (s *Server) review(ctx context.Context, user *User, p Permission) (bool, error) {
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User:               user.name,
		ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: p.Verb, Group: p.Resource.Group, Resource: p.Resource.Resource},
	}}
	err := s.Client.Create(ctx, review)
	return review.Status.Allowed, err
}
