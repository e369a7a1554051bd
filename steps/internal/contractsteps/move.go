package contractsteps

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
	"github.com/seatrial/seatrial/internal/script/write"
	"github.com/seatrial/seatrial/internal/trace"
)

// The labels by which clusterctl moves an object that no Cluster owns, alone or with all it owns.
const moveLabel, moveHierarchyLabel = "clusterctl.cluster.x-k8s.io/move", "clusterctl.cluster.x-k8s.io/move-hierarchy"

func haveAllMovable(s *script.Scene, key object.Key) error {
	cluster, err := objectref.Existing(s, key)
	if err != nil {
		return err
	}
	moving := objectref.OwnersFirst(s, cluster)
	for _, key := range s.API.Store.Keys() {
		if o := s.Get(key); labelled(s, o, moveHierarchyLabel) {
			moving = append(moving, objectref.OwnersFirst(s, o)...)
		} else if labelled(s, o, moveLabel) {
			moving = append(moving, o)
		}
	}
	var left []string
	for _, e := range s.World.Trace.Entries() {
		if e.Type != trace.Change || e.Actor != trace.Operator || e.Object.Kind == "Event" || e.Object.Kind == "Lease" {
			continue
		}
		o := s.Get(e.Object)
		if o == nil || slices.Contains(moving, o) || slices.Contains(left, e.Object.String()) {
			continue
		}
		created, holdsFinalizer := e.Change.Old == nil, e.Object.Group != "" && len(o.GetFinalizers()) > 0
		if created || holdsFinalizer {
			left = append(left, e.Object.String())
		}
	}
	if len(left) > 0 {
		return script.Mismatch("nothing", script.ListSome(left))
	}
	return nil
}

// labelled reports whether an object or its CRD has a label.
func labelled(s *script.Scene, o *unstructured.Unstructured, label string) bool {
	holders := []*unstructured.Unstructured{o}
	kind, _ := s.API.Server.Kinds.Find(o.GroupVersionKind().GroupKind())
	if crd := s.Get(object.NewKey(apiextensionsv1.Kind(write.CRDKind), "", kind.Plural+"."+kind.Group)); crd != nil {
		holders = append(holders, crd)
	}
	return slices.ContainsFunc(holders, func(holder *unstructured.Unstructured) bool {
		_, has := holder.GetLabels()[label]
		return has
	})
}
