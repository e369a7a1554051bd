package upstream

import (
	"reflect"
	"testing"

	"github.com/onsi/gomega"
	"sigs.k8s.io/cluster-api/core/reconcilers/cluster"
	"sigs.k8s.io/cluster-api/core/reconcilers/clusterclass"
	"sigs.k8s.io/cluster-api/core/reconcilers/machine"
	"sigs.k8s.io/cluster-api/core/reconcilers/machinedeployment"
	"sigs.k8s.io/cluster-api/core/reconcilers/machinehealthcheck"
	"sigs.k8s.io/cluster-api/core/reconcilers/machineset"
	topology "sigs.k8s.io/cluster-api/core/reconcilers/topology/cluster"
)

func TestTheApplyCacheIsReplacedInEveryReconcilerThatHasOne(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, r := range []reconciler{&machineset.Reconciler{}, &machinedeployment.Reconciler{}, &topology.Reconciler{}} {
		g.Expect(replaceApplyCache(r)).To(gomega.Succeed())
		g.Expect(reflect.ValueOf(r).Elem().FieldByName(applyCacheField).Elem().Type()).To(gomega.Equal(reflect.TypeFor[*applyCache]()))
	}
	// If one of these gains such a cache, it must be set up with setupWithApplyCache.
	for _, r := range []reconciler{&cluster.Reconciler{}, &machine.Reconciler{}, &machinehealthcheck.Reconciler{}, &clusterclass.Reconciler{}} {
		g.Expect(replaceApplyCache(r)).To(gomega.MatchError(gomega.ContainSubstring("has no field ssaCache")), "%T", r)
	}
}
