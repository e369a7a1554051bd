package objectref

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/seatrial/seatrial/internal/script"
)

// OwnersFirst returns an object and all it owns at any depth, each after all its owners among them.
func OwnersFirst(s *script.Scene, root *unstructured.Unstructured) []*unstructured.Unstructured {
	dependents := map[types.UID][]*unstructured.Unstructured{}
	for _, key := range s.API.Store.Keys() {
		for _, owner := range s.Get(key).GetOwnerReferences() {
			dependents[owner.UID] = append(dependents[owner.UID], s.Get(key))
		}
	}
	var tree []*unstructured.Unstructured
	visited := map[types.UID]bool{}
	var visit func(*unstructured.Unstructured)
	visit = func(o *unstructured.Unstructured) {
		if !visited[o.GetUID()] {
			visited[o.GetUID()] = true
			for _, dependent := range dependents[o.GetUID()] {
				visit(dependent)
			}
			tree = append(tree, o)
		}
	}
	visit(root)
	slices.Reverse(tree)
	return tree
}
