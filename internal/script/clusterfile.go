package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/driver"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/source"
)

// ClusterFile is the manifests of a whole cluster, with ${NAME} and ${NAMESPACE} in them.
type ClusterFile struct{ Path, Text string }

// ClusterManifests are a ClusterFile, filled in for one Cluster.
type ClusterManifests struct {
	Objects []*unstructured.Unstructured
	// Infrastructure is the index of the infrastructure cluster.
	Infrastructure int
}

// Read fills the file in for a Cluster, and with other variables.
func (f *ClusterFile) Read(key object.Key, others document.Variables) (c ClusterManifests, err error) {
	mistakeAt := func(line int, message string) error { return &source.Error{Path: f.Path, Line: line, Message: message} }
	own := map[string]string{"NAME": key.Name, "NAMESPACE": key.Namespace}
	documents, err := document.Parse(f.Text, func(name string) (any, bool) {
		if value, found := own[name]; found {
			return value, true
		}
		return others(name)
	})
	if bad, ok := errors.AsType[*document.Error](err); ok {
		return c, mistakeAt(bad.Line, bad.Message)
	}
	for n, fields := range documents {
		o := &unstructured.Unstructured{Object: fields}
		if o.GetAPIVersion() == "" || o.GetKind() == "" || o.GetName() == "" {
			return c, mistakeAt(0, fmt.Sprintf("object %d needs an apiVersion, a kind and a metadata.name", n+1))
		}
		// The API server drops the namespace of a kind that has none.
		o.SetNamespace(cmp.Or(o.GetNamespace(), key.Namespace))
		c.Objects = append(c.Objects, o)
	}
	cluster := c.Find(key)
	if cluster < 0 {
		return c, mistakeAt(0, "this needs a Cluster with the name ${NAME}, in the namespace ${NAMESPACE} or none")
	}
	infrastructure, _ := object.Infrastructure(c.Objects[cluster])
	c.Infrastructure = c.Find(infrastructure)
	if c.Infrastructure < 0 {
		return c, mistakeAt(0, "the Cluster's spec.infrastructureRef must give the apiGroup, kind and name of an object in this file")
	}
	return c, nil
}

// Find returns the index of an object, or -1.
func (c ClusterManifests) Find(key object.Key) int {
	return slices.IndexFunc(c.Objects, func(o *unstructured.Unstructured) bool { return object.KeyOf(o) == key })
}

// Check finds the mistakes in the file, and the objects in it that the operator must not see.
func (f *ClusterFile) Check(operator driver.Operator) error {
	c, err := f.Read(object.ClusterKey("namespace", "name"), func(string) (any, bool) { return nil, false })
	for _, o := range c.Objects {
		if refusal := operator.Admit(o); refusal != nil {
			err = errors.Join(err, &source.Error{Path: f.Path, Message: refusal.Error()})
		}
	}
	return err
}
