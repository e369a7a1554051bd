package seatrial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/seatrial/seatrial/fakecloud"
	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/steps"
)

// origin is what a mistake in an Operator is laid on.
const origin = "seatrial.Operator"

// kit plugs the operator in as the built-in ones are.
func (o Operator) kit() (steps.Kit, error) {
	switch {
	case o.Setup == nil:
		return steps.Kit{}, errors.New(origin + " needs a Setup")
	case (o.Cloud.Name == "") != (o.Cloud.New == nil):
		return steps.Kit{}, errors.New(origin + ": a Cloud needs both a Name and New")
	}
	config, err := o.config()
	if err != nil {
		return steps.Kit{}, err
	}
	if o.AddToScheme == nil {
		o.AddToScheme = func(*runtime.Scheme) error { return nil }
	}
	return steps.Kit{
		Family: world.Family{Name: "operator", AddToScheme: o.AddToScheme, Config: config, Join: func(cloud *fakecloud.Cloud) world.Member { return o.join(cloud) }},
		Cloud:  cmp.Or(o.Cloud.Name, "none"), Steps: o.Steps, Lacks: o.lacks(),
	}, nil
}

func (o Operator) config() (fs.FS, error) {
	const crds, role = "config/crd/bases", "config/rbac/role.yaml"
	if len(o.CRDs) == 0 {
		if o.CRDs = findUpwards(crds); o.CRDs == nil {
			return nil, fmt.Errorf("%s needs CRDs: there is no %s in this module, at or above the test's folder", origin, crds)
		}
	}
	if o.RBAC == nil {
		o.RBAC = findUpwards(role)
	}
	for _, paths := range [][]string{o.CRDs, o.RBAC} {
		for _, path := range paths {
			if _, err := os.Stat(path); err != nil {
				return nil, fmt.Errorf("%s: %w; paths are relative to the test's folder", origin, err)
			}
		}
	}
	return profile.ReadConfig(origin, o.CRDs, o.CRDLabels, o.RBAC)
}

// findUpwards returns the nearest such path in the module, or nil.
func findUpwards(path string) []string {
	exists := func(elements ...string) bool {
		_, err := os.Stat(filepath.Join(elements...))
		return err == nil
	}
	for dir, _ := os.Getwd(); ; dir = filepath.Dir(dir) {
		if exists(dir, path) {
			return []string{filepath.Join(dir, path)}
		}
		if exists(dir, "go.mod") || dir == filepath.Dir(dir) {
			return nil
		}
	}
}

func (o Operator) lacks() (lacks steps.Lacks) {
	if o.Cluster == nil {
		lacks.Cluster = errors.New("this step needs " + origin + ".Cluster; without it, apply the cluster's manifests")
	}
	if o.Machine == nil {
		lacks.Machine = errors.New("this step needs " + origin + ".Machine; without it, apply the machine's manifests")
	}
	scratch := fakecloud.New(fakecloud.Options{})
	defer scratch.Close()
	if _, ok := o.join(scratch).fake.(Issuer); !ok {
		lacks.Credentials = errors.New("this step needs a fake that is a seatrial.Issuer")
	}
	return lacks
}

// member is the operator within one scenario. Lacks keeps steps from asking for what it does not have.
type member struct {
	operator Operator
	// fake is nil if the operator has no cloud.
	fake Fake
}

var _ steps.Provider = member{}

func (o Operator) join(cloud *fakecloud.Cloud) member {
	if o.Cloud.New == nil {
		return member{operator: o}
	}
	return member{o, o.Cloud.New(cloud)}
}

func (m member) Setup(ctx context.Context, mgr manager.Manager, env world.Environment) error {
	url, err := m.URL()
	if err != nil {
		return err
	}
	return m.operator.Setup(ctx, mgr, Environment{env, url})
}

func (m member) URL() (string, error) {
	if m.fake == nil {
		return "", nil
	}
	return m.fake.URL()
}

func (m member) Claim(resource fakecloud.Resource, maker *unstructured.Unstructured) world.Claim {
	if m.operator.Cloud.Claim == nil {
		return world.Claim{}
	}
	return m.operator.Cloud.Claim(resource, maker)
}

func (m member) Cluster(order steps.ClusterOrder) (client.Object, []client.Object) {
	cluster := m.operator.Cluster(order.Secret)
	cluster.SetNamespace(order.Namespace)
	cluster.SetName(order.Name)
	return cluster, nil
}

func (m member) Machine(*unstructured.Unstructured) client.Object { return m.operator.Machine() }

// CredentialsSecret leaves the name to the steps, which chose it for Cluster.
func (member) CredentialsSecret(*unstructured.Unstructured) string { return "" }

func (m member) NewCredentials() steps.SecretData {
	if issuer, ok := m.fake.(Issuer); ok {
		return issuer.NewCredentials()
	}
	return nil
}

func (member) MalformedCredentials() steps.SecretData {
	return steps.SecretData{"note": []byte("there are no credentials here")}
}

func (m member) Revoke(credentials steps.SecretData) error {
	return m.fake.(Issuer).Revoke(credentials)
}

func (member) Variables() map[string]func() string { return nil }
