package steps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/profile"
	"github.com/seatrial/seatrial/internal/script/document"
)

// profileCluster is a profile's cluster file, filled in for one Cluster.
type profileCluster struct {
	objects []*unstructured.Unstructured
	// cluster and infrastructure are indexes of objects.
	cluster, infrastructure int
}

func readProfileCluster(p *profile.Profile, key object.Key, others document.Variables) (c profileCluster, err error) {
	mistake := func(line int, message string) error {
		return &feature.Error{Path: p.ClusterPath, Line: line, Message: message}
	}
	documents, err := document.Parse(p.Cluster, func(name string) (any, bool) {
		if value, own := map[string]string{"NAME": key.Name, "NAMESPACE": key.Namespace}[name]; own {
			return value, true
		}
		return others(name)
	})
	if bad, ok := errors.AsType[*document.Error](err); ok {
		return c, mistake(bad.Line, bad.Message)
	}
	for n, fields := range documents {
		o := &unstructured.Unstructured{Object: fields}
		if o.GetAPIVersion() == "" || o.GetKind() == "" || o.GetName() == "" {
			return c, mistake(0, fmt.Sprintf("object %d needs an apiVersion, a kind and a metadata.name", n+1))
		}
		// The API server drops it from an object that is in none.
		o.SetNamespace(cmp.Or(o.GetNamespace(), key.Namespace))
		c.objects = append(c.objects, o)
	}
	if c.cluster = c.find(key); c.cluster < 0 {
		return c, mistake(0, "this needs a Cluster with the name ${NAME}, in the namespace ${NAMESPACE} or none")
	}
	infrastructure, _ := object.Infrastructure(c.objects[c.cluster])
	if c.infrastructure = c.find(infrastructure); c.infrastructure < 0 {
		return c, mistake(0, "the Cluster's spec.infrastructureRef must give the apiGroup, kind and name of an object in this file")
	}
	return c, nil
}

func (c profileCluster) find(key object.Key) int {
	return slices.IndexFunc(c.objects, func(o *unstructured.Unstructured) bool { return object.KeyOf(o) == key })
}

func checkProfileCluster(p *profile.Profile, fence profile.Fence) error {
	if p.ClusterPath == "" {
		return nil
	}
	c, err := readProfileCluster(p, object.ClusterKey("namespace", "name"), func(string) (any, bool) { return nil, false })
	for _, o := range c.objects {
		if refusal := fence.Admit(o); refusal != nil {
			err = errors.Join(err, &feature.Error{Path: p.ClusterPath, Message: refusal.Error()})
		}
	}
	return err
}

// clusterFromProfile returns how to make a cluster from the profile's file, or nil if the step is to use the kit's fixture.
func (a *args) clusterFromProfile(key object.Key, extras string, overrides document.Fields) func(*scene, Provider) (object.Key, error) {
	p := a.engine.options.Operator
	if p == nil || p.ClusterPath == "" || a.has("cloud") {
		return nil
	}
	if strings.Contains(extras, "bastion") {
		a.refuse(errors.New("this cluster comes from the profile's file: ask for a bastion after `with:`, or name the cloud"))
	}
	return func(s *scene, provider Provider) (object.Key, error) {
		c, err := readProfileCluster(p, key, s.variable)
		if err != nil {
			return object.Key{}, err
		}
		return s.applyCluster(c, provider, extras, overrides)
	}
}

// applyCluster supplies the credentials too, unless the file has them and the step asks for no others.
func (s *scene) applyCluster(c profileCluster, provider Provider, extras string, overrides document.Fields) (_ object.Key, err error) {
	key, status := object.KeyOf(c.objects[c.cluster]), c.objects[c.infrastructure].Object["status"]
	infrastructure, err := s.merged(c.objects[c.infrastructure], overrides)
	if err != nil {
		return object.Key{}, err
	}
	if _, overridden := overrides["status"]; status != nil && !overridden {
		infrastructure.Object["status"] = status
	}
	c.objects[c.infrastructure] = infrastructure

	secret := object.Key{Kind: "Secret", Namespace: key.Namespace, Name: cmp.Or(provider.CredentialsSecret(infrastructure), defaultSecret(key))}
	supplied := c.find(secret) < 0 || strings.Contains(extras, "credential")
	if supplied {
		if err := s.supplyCredentials(provider, secret.Namespace, secret.Name, extras); err != nil {
			return object.Key{}, err
		}
	}
	for _, o := range c.objects {
		if supplied && object.KeyOf(o) == secret {
			continue
		}
		if err := s.apply(o); err != nil {
			return object.Key{}, fmt.Errorf("applying %s: %w", object.KeyOf(o), err)
		}
	}
	return object.KeyOf(infrastructure), s.supplyKubeconfig(s.Get(key))
}
