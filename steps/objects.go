package steps

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script/document"
)

func objectSteps() []step {
	return append([]step{{
		wording: `I apply(:| "FILE")`,
		help: "Server-side apply of one or more documents. Missing namespaces are created, and a status is applied too. " +
			"The path is relative to the feature file.",
		example: withDoc(`I apply:`, "apiVersion: v1", "kind: ConfigMap", "metadata: {name: settings}", "data: {colour: blue}"),
		act:     applyManifests,
	}, {
		wording: `I patch <object> with:`,
		help:    "A JSON merge patch, status included. A null removes a field.",
		example: withDoc(`I patch ConfigMap "settings" with:`, "data: {colour: green}"),
		act: func(a *args) action {
			run := patchObject(a)
			return a.writing(a.documentUsage(), run)
		},
	}, {
		wording: `I delete <object>`,
		help:    "Asks for deletion, and does not wait.",
		example: `I delete Cluster "demo"`,
		act:     deleteObject,
	}, {
		wording: `I (pause|unpause) <object>`,
		help:    "Sets or clears spec.paused on a Cluster, and the pause annotation on anything else.",
		example: `I pause Cluster "demo"`,
		act: func(a *args) action {
			pause := a.Chose("pause")
			return onObject(a, func(s *scene, o *unstructured.Unstructured) error { return s.patch(o, pausePatch(o, pause)) })
		},
	}, {
		wording: `applying this is refused with "TEXT":`,
		help: "The API server rejects it, and its reasons contain the text. What the message only quotes of the object does not count. " +
			"Of several documents, those before the first that is rejected are applied, and all after it must be rejected too.",
		example: withDoc(`applying this is refused with "Invalid value":`, "apiVersion: v1", "kind: ConfigMap", "metadata: {name: Not_A_Name}"),
		act:     func(a *args) action { return allRefused(a.text("TEXT"), a.manifests()) },
	}, {
		wording: `patching <object> is refused with "TEXT":`,
		help:    "The same for a patch.",
		example: withDoc(`patching StackitCluster "demo" is refused with "immutable":`, "spec: {region: eu02}"),
		act:     func(a *args) action { return refused(a.text("TEXT"), patchObject(a)) },
	}, {
		wording: `deleting <object> is refused with "TEXT"`,
		help:    "The same for a deletion.",
		example: `deleting Namespace "default" is refused with "may not be deleted"`,
		act:     func(a *args) action { return refused(a.text("TEXT"), deleteObject(a)) },
	}}, templateSteps()...)
}

// onObject makes an action or a check about the step's <object>, which must exist.
func onObject(a *args, do func(*scene, *unstructured.Unstructured) error) func(*scene) error {
	target := a.object()
	return func(s *scene) error {
		o, err := s.fetch(target)
		if err != nil {
			return err
		}
		if err := do(s, o); err != nil {
			return about{object.KeyOf(o), err}
		}
		return nil
	}
}

func deleteObject(a *args) action {
	return onObject(a, func(s *scene, o *unstructured.Unstructured) error {
		return s.Client().Delete(s.ctx, o.DeepCopy(), client.PropagationPolicy(metav1.DeletePropagationBackground))
	})
}

func patchObject(a *args) action {
	patch := a.document()
	return onObject(a, func(s *scene, o *unstructured.Unstructured) error { return s.patch(o, patch) })
}

func pausePatch(o *unstructured.Unstructured, pause bool) document.Fields {
	if o.GroupVersionKind().GroupKind() == object.CoreKind("Cluster") {
		return document.Fields{"spec": document.Fields{"paused": pause}}
	}
	var annotation *string
	if pause {
		annotation = new("true")
	}
	return document.Fields{"metadata": document.Fields{"annotations": document.Fields{clusterv1.PausedAnnotation: annotation}}}
}
