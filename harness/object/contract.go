package object

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
)

// CoreKind returns one of Cluster API's own kinds, such as Cluster or Machine.
func CoreKind(kind string) schema.GroupKind {
	return schema.GroupKind{Group: clusterv1.GroupVersion.Group, Kind: kind}
}

// ClusterKey returns the key of a Cluster API Cluster.
func ClusterKey(namespace, name string) Key {
	return NewKey(CoreKind(clusterv1.ClusterKind), namespace, name)
}

// Text returns a string field, or "" where there is none.
func Text(o *unstructured.Unstructured, path ...string) string { return field[string](o, path) }

// Flag returns a boolean field, or false where there is none.
func Flag(o *unstructured.Unstructured, path ...string) bool { return field[bool](o, path) }

func field[T any](o *unstructured.Unstructured, path []string) (value T) {
	if o != nil {
		found, _, _ := unstructured.NestedFieldNoCopy(o.Object, path...)
		value, _ = found.(T)
	}
	return value
}

// Infrastructure returns what a Cluster's or a Machine's infrastructureRef names.
func Infrastructure(o *unstructured.Unstructured) (Key, bool) {
	ref := func(name string) string { return Text(o, "spec", "infrastructureRef", name) }
	if ref("name") == "" {
		return Key{}, false
	}
	return Key{Group: ref("apiGroup"), Kind: ref("kind"), Namespace: o.GetNamespace(), Name: ref("name")}, true
}

// ClusterName returns the name of the Cluster that an object belongs to, or "".
func ClusterName(o *unstructured.Unstructured) string {
	if KeyOf(o) == ClusterKey(o.GetNamespace(), o.GetName()) {
		return o.GetName()
	}
	for _, owner := range o.GetOwnerReferences() {
		if schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupKind() == CoreKind(clusterv1.ClusterKind) {
			return owner.Name
		}
	}
	return Text(o, "metadata", "labels", clusterv1.ClusterNameLabel)
}

// Provisioned reports whether an infrastructure object says that it is, in the words of either contract.
func Provisioned(o *unstructured.Unstructured) bool {
	return Flag(o, "status", "initialization", "provisioned") || Flag(o, "status", "ready")
}

// Endpoint is a control plane endpoint.
type Endpoint struct {
	Host string
	Port int64
}

// EndpointOf returns spec.controlPlaneEndpoint.
func EndpointOf(o *unstructured.Unstructured) Endpoint {
	return Endpoint{
		Host: Text(o, "spec", "controlPlaneEndpoint", "host"),
		Port: field[int64](o, []string{"spec", "controlPlaneEndpoint", "port"}),
	}
}

// Complete reports whether there is both a host and a port.
func (e Endpoint) Complete() bool { return e.Host != "" && e.Port != 0 }

// String gives host:port, or "no endpoint".
func (e Endpoint) String() string {
	if e == (Endpoint{}) {
		return "no endpoint"
	}
	return fmt.Sprintf("%s:%d", e.Host, e.Port)
}
