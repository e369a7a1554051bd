package clusterstack

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/seatrial/seatrial/harness/world"
	"github.com/seatrial/seatrial/steps"
)

const plainStack = `{"apiVersion": "clusterstack.x-k8s.io/v1alpha1", "kind": "ClusterStack",
	"spec": {"provider": "docker", "name": "ferrol", "kubernetesVersion": "1.27", "noProvider": true}}`

var kubernetesInClass = regexp.MustCompile(`-(\d+)-(\d+)-v\d`)

func fixtureSteps() []steps.Step {
	return []steps.Step{{
		Wording: `a ClusterStack <name>[ (with:)]`,
		Help:    "A stack of the releases docker-ferrol-1-27-*, subscribed and with no provider. The doc string is merged into it first.",
		Example: `a ClusterStack "ferrol"`,
		Bind:    createStack,
	}, {
		Wording: `Cluster <name> uses the class "CLASS"`,
		Help: `Creates or changes a Cluster with a topology, at the Kubernetes version in the class's name and patch level 0. ` +
			`The class must exist, and may be given as "namespace/name". It gets machines only if the class's templates exist.`,
		Example: `Cluster "demo" uses the class "docker-ferrol-1-27-v1"`,
		Bind:    useClass,
	}}
}

func createStack(a steps.Args) steps.Action {
	namespace, name := a.Name()
	text := []byte(plainStack)
	if a.Chose("with:") {
		var err error
		text, err = jsonpatch.MergePatch(text, a.DocumentFor("ClusterStack"))
		a.Refuse(err)
	}
	return func(ctx context.Context, w *world.World) error {
		stack := &unstructured.Unstructured{}
		if err := errors.Join(stack.UnmarshalJSON(text), ensureNamespace(ctx, w, namespace)); err != nil {
			return err
		}
		stack.SetNamespace(namespace)
		stack.SetName(name)
		return w.Client().Create(ctx, stack, client.FieldValidation(metav1.FieldValidationStrict))
	}
}

func useClass(a steps.Args) steps.Action {
	namespace, name := a.Name()
	ref := clusterv1.ClusterClassRef{Name: a.Text("CLASS")}
	if before, after, found := strings.Cut(ref.Name, "/"); found {
		ref.Namespace, ref.Name = before, after
	}
	topology := clusterv1.Topology{ClassRef: ref, Version: "v1.27.0"}
	if parts := kubernetesInClass.FindStringSubmatch(ref.Name); parts != nil {
		topology.Version = fmt.Sprintf("v%s.%s.0", parts[1], parts[2])
	}
	return func(ctx context.Context, w *world.World) error {
		cluster := &clusterv1.Cluster{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: clusterv1.ClusterSpec{Topology: topology}}
		if err := ensureNamespace(ctx, w, namespace); err != nil {
			return err
		}
		_, err := controllerutil.CreateOrUpdate(ctx, w.Client(), cluster, func() error {
			cluster.Spec.Topology.ClassRef, cluster.Spec.Topology.Version = topology.ClassRef, topology.Version
			return nil
		})
		return err
	}
}

func ensureNamespace(ctx context.Context, w *world.World, name string) error {
	_, err := controllerutil.CreateOrUpdate(ctx, w.Client(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, nil)
	return err
}
