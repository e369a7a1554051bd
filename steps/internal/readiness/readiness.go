package readiness

import (
	"cmp"
	"fmt"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/kube/apiserver"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

// readyKinds says which of Cluster API's and Kubernetes' own kinds report whether they are ready.
// Their schemas cannot tell, since most of the others have conditions too.
var readyKinds = []schema.GroupKind{
	object.CoreKind("Cluster"), object.CoreKind("Machine"), object.CoreKind("MachineSet"), object.CoreKind("MachineDeployment"), object.CoreKind("MachinePool"),
	{Kind: "Node"}, {Kind: "Pod"}, {Group: "apps", Kind: "Deployment"},
}

// readiness is what an object says of itself.
type readiness struct {
	ready bool
	// reported is false if the object does not say, and so is not ready yet.
	reported bool
	// generation is that of the spec which it speaks of. Zero means that it does not say.
	generation int64
	evidence   string
}

// Check returns nil if an object is ready, or with wanted false, if it exists and is not.
func Check(s *script.Scene, key object.Key, wanted bool) error {
	o, err := objectref.Existing(s, key)
	if err != nil {
		return err
	}
	if kind, _ := s.API.Server.Kinds.Find(key.GroupKind()); !canBeReady(kind) {
		return script.AsMistake(fmt.Errorf(`a %s has no Ready or Available condition and no status.ready, so it is neither ready nor not ready: use "has condition" or "satisfies"`, key.Kind))
	}
	r := readinessOf(o)
	outdated := r.generation != 0 && r.generation < o.GetGeneration()
	switch {
	case r.ready && !wanted:
		return script.About(key, script.Mismatch(key.String()+" is not ready", r.evidence))
	case !r.ready && wanted:
		return script.About(key, script.Mismatch(key.String()+" is ready", r.evidence))
	case wanted && outdated:
		stale := fmt.Sprintf("%s, but of generation %d, and the spec is at generation %d", r.evidence, r.generation, o.GetGeneration())
		return script.About(key, script.Mismatch(key.String()+" is ready", stale))
	}
	return nil
}

func readinessOf(o *unstructured.Unstructured) readiness {
	number := func(path ...string) int64 {
		n, _, _ := unstructured.NestedInt64(o.Object, path...)
		return n
	}
	generation := number("status", "observedGeneration")
	if o.GroupVersionKind().GroupKind() == object.CoreKind("MachineSet") {
		ready, wanted := number("status", "readyReplicas"), number("spec", "replicas")
		return readiness{generation != 0 && ready >= wanted, true, generation, fmt.Sprintf("%d of its %d replicas are ready", ready, wanted)}
	}
	for _, conditionType := range []string{"Ready", "Available"} {
		if condition, ok := object.FindCondition(o, conditionType); ok {
			return readiness{condition.Status == "True", true, cmp.Or(generationOf(o, condition.Type), generation), condition.String()}
		}
	}
	if object.Flag(o, "status", "ready") {
		return readiness{true, true, generation, "status.ready is true"}
	}
	return readiness{evidence: "it has no Ready condition yet, and status.ready is not true"}
}

// generationOf returns a condition's observedGeneration, or zero.
func generationOf(o *unstructured.Unstructured, conditionType string) int64 {
	found, _, _ := unstructured.NestedFieldNoCopy(o.Object, "status", "conditions")
	conditions, _ := found.([]any)
	for _, item := range conditions {
		if fields, _ := item.(document.Fields); fields["type"] == conditionType {
			generation, _ := fields["observedGeneration"].(int64)
			return generation
		}
	}
	return 0
}

func canBeReady(kind apiserver.Kind) bool {
	if kind.Schema == nil || kind.Group == clusterv1.GroupVersion.Group {
		return slices.Contains(readyKinds, kind.GroupKind())
	}
	return allowsField(kind.Schema, "status", "conditions") || allowsField(kind.Schema, "status", "ready")
}

// allowsField reports whether a schema declares a field, or keeps unknown ones in its place.
func allowsField(in *apiextensionsv1.JSONSchemaProps, path ...string) bool {
	if in == nil || len(path) == 0 {
		return in != nil
	}
	field, declared := in.Properties[path[0]]
	if !declared {
		return ptr.Deref(in.XPreserveUnknownFields, false)
	}
	return allowsField(&field, path[1:]...)
}

// NeverSaysIfReady is the warning for "is not ready" about a kind that, for all that the scenario shows,
// never is: its controller has set conditions, but no object of the kind has had one that says ready or not.
func NeverSaysIfReady(s *script.Scene, key object.Key) string {
	var others []string
	for o := range objectref.History(s, key.GroupKind()) {
		_, hasField, _ := unstructured.NestedFieldNoCopy(o.Object, "status", "ready")
		if readinessOf(o).reported || hasField {
			return ""
		}
		for _, condition := range object.Conditions(o) {
			if condition.Type != clusterv1.PausedCondition && !slices.Contains(others, condition.Type) {
				others = append(others, condition.Type)
			}
		}
	}
	if len(others) == 0 {
		return ""
	}
	return fmt.Sprintf("no %s ever had a Ready condition, so this could not fail; its conditions are %s", key.Kind, script.ListSome(others))
}

// CheckProvisioned is the same for whether an object is provisioned, in the words of either contract.
func CheckProvisioned(s *script.Scene, o *unstructured.Unstructured, wanted bool) error {
	kind, _ := s.API.Server.Kinds.Find(o.GroupVersionKind().GroupKind())
	provisioned := object.Provisioned(o)
	switch {
	case kind.Group == clusterv1.GroupVersion.Group && allowsField(kind.Schema, "status", "initialization", "infrastructureProvisioned"):
		provisioned = object.Flag(o, "status", "initialization", "infrastructureProvisioned")
	case !allowsField(kind.Schema, "status", "initialization", "provisioned") && !allowsField(kind.Schema, "status", "ready"):
		return script.AsMistake(fmt.Errorf("a %s has neither status.initialization.provisioned nor status.ready, so it is never provisioned", kind.Kind))
	}
	if provisioned != wanted {
		says := map[bool]string{true: "it is provisioned", false: "it is not provisioned"}
		return script.Mismatch(says[wanted], says[provisioned])
	}
	return nil
}
