package clusterstack

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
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
			`The class must exist, and may be given as "namespace/name". No machines are made.`,
		Example: `Cluster "demo" uses the class "docker-ferrol-1-27-v1"`,
		Bind:    useClass,
	}, {
		Wording: `Cluster API has reconciled the ClusterClass <name>`,
		Help:    "No ClusterClass controller runs, and until this step Cluster API's webhook takes seconds over each Cluster of the class.",
		Example: `Cluster API has reconciled the ClusterClass "docker-ferrol-1-27-v1"`,
		Bind: func(a steps.Args) steps.Action {
			namespace, name := a.Name()
			return func(ctx context.Context, w *world.World) error {
				return markReconciled(ctx, w, client.ObjectKey{Namespace: namespace, Name: name})
			}
		},
	}}
}

func createStack(a steps.Args) steps.Action {
	namespace, name := a.Name()
	text := []byte(plainStack)
	if a.Chose("with:") {
		var err error
		text, err = jsonpatch.MergePatch(text, a.Document())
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
		if err := errors.Join(ensureNamespace(ctx, w, namespace), markReconciled(ctx, w, cluster.GetClassKey())); err != nil {
			return err
		}
		_, err := controllerutil.CreateOrUpdate(ctx, w.Client(), cluster, func() error {
			cluster.Spec.Topology.ClassRef, cluster.Spec.Topology.Version = topology.ClassRef, topology.Version
			return nil
		})
		return err
	}
}

func markReconciled(ctx context.Context, w *world.World, key client.ObjectKey) error {
	var class clusterv1.ClusterClass
	if err := w.Client().Get(ctx, key, &class); err != nil {
		return err
	}
	class.Status.ObservedGeneration = class.Generation
	meta.SetStatusCondition(&class.Status.Conditions, metav1.Condition{
		Type: clusterv1.ClusterClassVariablesReadyCondition, Status: metav1.ConditionTrue,
		Reason: clusterv1.ClusterClassVariablesReadyReason, LastTransitionTime: metav1.NewTime(w.Now()),
	})
	return w.Client().Status().Update(ctx, &class)
}

func ensureNamespace(ctx context.Context, w *world.World, name string) error {
	_, err := controllerutil.CreateOrUpdate(ctx, w.Client(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, nil)
	return err
}
