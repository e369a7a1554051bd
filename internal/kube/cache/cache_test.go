package cache_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/cache"
	"github.com/seatrial/seatrial/internal/kube/store"
)

type fixture struct {
	*cache.Cache
	*gomega.WithT
	t *testing.T
	// events is what the handlers have been told since the last delivery.
	events []string
}

func newFixture(t *testing.T) *fixture {
	f, scheme, mapper := &fixture{WithT: gomega.NewWithT(t), t: t}, runtime.NewScheme(), meta.NewDefaultRESTMapper(nil)
	f.Expect(corev1.AddToScheme(scheme)).To(gomega.Succeed())
	mapper.Add(corev1.SchemeGroupVersion.WithKind("ConfigMap"), meta.RESTScopeNamespace)
	mapper.Add(corev1.SchemeGroupVersion.WithKind("Secret"), meta.RESTScopeNamespace)
	mapper.Add(corev1.SchemeGroupVersion.WithKind("Node"), meta.RESTScopeRoot)
	f.Cache = cache.New(cache.Options{Store: store.New(), Scheme: scheme, Mapper: mapper})
	return f
}

// set stores an object whose label v has a value.
func (f *fixture) set(kind, namespace, name, value string) {
	o := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": kind}}
	o.SetNamespace(namespace)
	o.SetName(name)
	o.SetLabels(map[string]string{"v": value})
	f.Store.Set(object.KeyOf(o), o)
}

func show(o any) string {
	return o.(client.Object).GetName() + "=" + o.(client.Object).GetLabels()["v"]
}

// watch adds a handler, and returns the function that removes it.
func (f *fixture) watch(example client.Object) (stop func() error) {
	informer, err := f.GetInformer(f.t.Context(), example)
	f.Expect(err).NotTo(gomega.HaveOccurred())
	note := func(format string, args ...any) { f.events = append(f.events, fmt.Sprintf(format, args...)) }
	handle, err := informer.AddEventHandler(toolscache.ResourceEventHandlerDetailedFuncs{
		AddFunc: func(o any, initial bool) {
			f.Expect(o).To(gomega.BeAssignableToTypeOf(example))
			note("%s %s", map[bool]string{true: "list", false: "add"}[initial], show(o))
		},
		UpdateFunc: func(before, after any) { note("update %s to %s", show(before), show(after)) },
		DeleteFunc: func(o any) { note("delete %s", show(o)) },
	})
	f.Expect(err).NotTo(gomega.HaveOccurred())
	return func() error { return informer.RemoveEventHandler(handle) }
}

func (f *fixture) expectDelivery(want ...string) {
	f.t.Helper()
	f.Expect(f.events).To(gomega.BeEmpty(), "a handler was called outside Deliver")
	f.Expect(f.Deliver()).To(gomega.Succeed())
	f.Expect(f.events).To(gomega.Equal(want))
	f.events = nil
}

func (f *fixture) list(opts ...client.ListOption) (found []string, err error) {
	list := &corev1.ConfigMapList{}
	err = f.List(f.t.Context(), list, opts...)
	for _, item := range list.Items {
		found = append(found, item.Namespace+"/"+item.Name)
	}
	return found, err
}

func TestHandlersSeeEveryChangeOnceInTheOrderOfStorage(t *testing.T) {
	f := newFixture(t)
	f.watch(&corev1.ConfigMap{})
	f.watch(&corev1.Secret{})
	f.expectDelivery()

	f.set("Secret", "a", "secret", "1")
	f.set("ConfigMap", "a", "map", "1")
	f.set("Node", "", "unwatched", "1")
	f.set("Secret", "a", "secret", "2")
	f.set("ConfigMap", "a", "map", "2")
	f.Store.Set(object.Key{Kind: "Secret", Namespace: "a", Name: "secret"}, nil)
	f.expectDelivery("add secret=1", "add map=1", "update secret=1 to secret=2", "update map=1 to map=2", "delete secret=2")
	f.expectDelivery()
}

func TestANewHandlerGetsAListAndNotTheHistory(t *testing.T) {
	f := newFixture(t)
	f.set("ConfigMap", "a", "two", "1")
	stop := f.watch(&corev1.ConfigMap{})
	f.set("ConfigMap", "a", "one", "1")
	f.set("ConfigMap", "a", "two", "2")
	f.expectDelivery("list one=1", "list two=2")

	f.set("ConfigMap", "a", "one", "2")
	f.watch(&corev1.ConfigMap{})
	f.expectDelivery("update one=1 to one=2", "list one=2", "list two=2")

	f.Expect(stop()).To(gomega.Succeed())
	f.set("ConfigMap", "a", "one", "3")
	f.expectDelivery("update one=2 to one=3")

	f.Expect(f.RemoveInformer(t.Context(), &corev1.ConfigMap{})).To(gomega.Succeed())
	f.set("ConfigMap", "a", "one", "4")
	f.expectDelivery()
}

func TestEachGoTypeOfAKindHasItsOwnWatch(t *testing.T) {
	f := newFixture(t)
	var watched []string
	f.OnWatch = func(resource schema.GroupVersionResource) { watched = append(watched, resource.Resource) }
	f.set("ConfigMap", "a", "one", "1")
	for _, o := range []client.Object{&corev1.ConfigMap{}, &unstructured.Unstructured{}, &metav1.PartialObjectMetadata{}} {
		o.GetObjectKind().SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ConfigMap"))
		f.watch(o)
		f.Expect(f.Get(t.Context(), client.ObjectKey{Namespace: "a", Name: "one"}, o)).To(gomega.Succeed())
		f.Expect(show(o)).To(gomega.Equal("one=1"))
	}
	f.expectDelivery("list one=1", "list one=1", "list one=1")
	f.Expect(watched).To(gomega.HaveExactElements("configmaps", "configmaps", "configmaps"))
}

func TestAReadIsCurrentAndIsACopy(t *testing.T) {
	f, key, got := newFixture(t), client.ObjectKey{Namespace: "a", Name: "one"}, &corev1.ConfigMap{}
	f.Expect(f.Get(t.Context(), key, got)).To(gomega.MatchError(apierrors.IsNotFound, "IsNotFound"))

	f.set("ConfigMap", "a", "one", "1")
	f.Expect(f.Get(t.Context(), key, got)).To(gomega.Succeed())
	got.Labels["v"] = "changed after a get"
	list := &corev1.ConfigMapList{}
	f.Expect(f.List(t.Context(), list)).To(gomega.Succeed())
	list.Items[0].Labels["v"] = "changed after a list"
	f.Expect(f.Get(t.Context(), key, got)).To(gomega.Succeed())
	f.Expect(show(got)).To(gomega.Equal("one=1"))

	f.set("Node", "", "one", "1")
	f.Expect(f.Get(t.Context(), key, &corev1.Node{})).To(gomega.Succeed(), "a namespace means nothing to a cluster-scoped kind")
	f.Expect(f.Get(t.Context(), key, &corev1.Pod{})).To(gomega.MatchError(meta.IsNoMatchError, "IsNoMatchError"))
}

func TestListSelectsAndRefusesAsARealCacheDoes(t *testing.T) {
	f := newFixture(t)
	f.set("ConfigMap", "b", "one", "odd")
	f.set("ConfigMap", "a", "two", "even")
	f.set("ConfigMap", "a", "three", "odd")
	f.Expect(f.list()).To(gomega.HaveExactElements("a/three", "a/two", "b/one"))
	f.Expect(f.list(client.InNamespace("b"))).To(gomega.HaveExactElements("b/one"))
	f.Expect(f.list(client.MatchingLabels{"v": "odd"})).To(gomega.HaveExactElements("a/three", "b/one"))
	f.Expect(f.list(client.MatchingLabels{"v": "even"}, client.Limit(1))).To(gomega.HaveExactElements("a/two"))
	f.Expect(f.list(client.Limit(2))).To(gomega.HaveLen(2))
	f.Expect(f.list(client.Continue("token"))).Error().To(gomega.MatchError("a cache cannot continue a list"))

	odd := client.MatchingFields{"parity": "odd"}
	f.Expect(f.list(odd)).Error().To(gomega.MatchError("the cache of ConfigMap has no index on parity"))
	parity := func(o client.Object) []string { return []string{o.GetLabels()["v"]} }
	f.Expect(f.IndexField(t.Context(), &corev1.ConfigMap{}, "parity", parity)).To(gomega.Succeed())
	f.Expect(f.IndexField(t.Context(), &corev1.ConfigMap{}, "parity", parity)).NotTo(gomega.Succeed())
	f.Expect(f.list(odd, client.InNamespace("a"))).To(gomega.HaveExactElements("a/three"))
	notOdd := client.MatchingFieldsSelector{Selector: fields.OneTermNotEqualSelector("parity", "odd")}
	f.Expect(f.list(notOdd)).Error().To(gomega.MatchError("a cache selects fields only by equality"))
}

func TestARefusalFailsReadsAndNotEvents(t *testing.T) {
	f, refusal := newFixture(t), errors.New("injected")
	f.Refuse = func(kind schema.GroupKind) error { return map[string]error{"ConfigMap": refusal}[kind.Kind] }
	f.set("ConfigMap", "a", "one", "1")
	f.Expect(f.Get(t.Context(), client.ObjectKey{Namespace: "a", Name: "one"}, &corev1.ConfigMap{})).To(gomega.MatchError(refusal))
	f.Expect(f.list()).Error().To(gomega.MatchError(refusal))
	f.Expect(f.List(t.Context(), &corev1.SecretList{})).To(gomega.Succeed())
	f.watch(&corev1.ConfigMap{})
	f.expectDelivery("list one=1")
}

func TestAnObjectThatDoesNotFitItsGoTypeIsAnError(t *testing.T) {
	f := newFixture(t)
	f.watch(&corev1.ConfigMap{})
	f.expectDelivery()
	o := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "data": "no map"}}
	o.SetName("odd")
	f.Store.Set(object.KeyOf(o), o)
	f.Expect(f.Deliver()).To(gomega.MatchError(gomega.MatchRegexp("decoding ConfigMap.*odd")))
}
