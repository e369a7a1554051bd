package contractsteps

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/document"
	"github.com/seatrial/seatrial/internal/script/write"
	"github.com/seatrial/seatrial/steps/internal/clustersteps"
)

func haveCapacity(s *script.Scene, deployment *unstructured.Unstructured, inFull bool) error {
	template, err := clustersteps.TemplateOf(s, deployment)
	if err != nil {
		return err
	}
	capacity, _, _ := unstructured.NestedMap(template.Object, "status", "capacity")
	if len(capacity) == 0 {
		return fmt.Errorf("%s has no status.capacity", object.KeyOf(template))
	}
	for _, name := range []string{"cpu", "memory"} {
		if amount, err := resource.ParseQuantity(fmt.Sprint(capacity[name])); inFull && (err != nil || amount.Sign() <= 0) {
			return script.Mismatch("some "+name, document.Brief(capacity))
		}
	}
	return nil
}

// tryDryRuns changes one field of a MachineDeployment's template at a time. Nothing is stored.
func tryDryRuns(s *script.Scene, deployment *unstructured.Unstructured) error {
	template, err := clustersteps.TemplateOf(s, deployment)
	if err != nil {
		return err
	}
	tried := false
	err = eachVariation(template.Object["spec"], []string{"spec"}, func(path []string, value any) error {
		changed := &unstructured.Unstructured{Object: document.Fields{"spec": template.DeepCopy().Object["spec"]}}
		changed.SetGroupVersionKind(template.GroupVersionKind())
		changed.SetNamespace(template.GetNamespace())
		changed.SetName(template.GetName() + "-new")
		if err := unstructured.SetNestedField(changed.Object, value, path...); err != nil {
			return err
		}
		if s.API.Client.Create(s.Context, changed.DeepCopy(), client.DryRunAll) != nil {
			return nil // The value is at fault, and not the change.
		}
		tried = true
		changed.SetName(template.GetName())
		changed.SetAnnotations(map[string]string{clusterv1.TopologyDryRunAnnotation: ""})
		if err := s.API.Client.Apply(s.Context, client.ApplyConfigurationFromUnstructured(changed), write.FieldOwner, client.ForceOwnership, client.DryRunAll); err != nil {
			return script.DoesNotHold(fmt.Errorf("a dry run that changes %s was refused: %w", strings.Join(path, "."), err))
		}
		return nil
	})
	if err == nil && !tried {
		return fmt.Errorf("no changed copy of %s is valid, so nothing could be tried", object.KeyOf(template))
	}
	return err
}

// eachVariation visits each text and whole number outside of lists, with a value next to it.
func eachVariation(value any, path []string, visit func(path []string, value any) error) error {
	switch v := value.(type) {
	case document.Fields:
		for _, name := range slices.Sorted(maps.Keys(v)) {
			if err := eachVariation(v[name], append(slices.Clip(path), name), visit); err != nil {
				return err
			}
		}
	case int64:
		return visit(path, v+1)
	case string:
		// A digit at the end suits most patterns, and often names another size.
		if stem, ok := strings.CutSuffix(v, "4"); ok {
			return visit(path, stem+"2")
		} else if v != "" {
			return visit(path, v[:len(v)-1]+"4")
		}
	}
	return nil
}
