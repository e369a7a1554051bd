package capture

import (
	"context"
	"regexp"
	"strings"
	"sync"
	"time"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/seatrial/seatrial/internal/clock"
)

// kindSchema judges objects of one version of a kind as the API server would.
type kindSchema struct {
	structure *structural.Structural
	types     validation.SchemaValidator
	// rules returns nil if the CRD has none in CEL.
	rules func() *cel.Validator
}

func newKindSchema(version apiextensionsv1.CustomResourceDefinitionVersion) *kindSchema {
	// None of this can fail for a CRD that the API server takes.
	var properties apiextensions.JSONSchemaProps
	_ = apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &properties, nil)
	structure, _ := structural.NewStructural(&properties)
	types, _, _ := validation.NewSchemaValidator(&properties)
	return &kindSchema{structure, types, sync.OnceValue(func() *cel.Validator { return cel.NewValidator(structure, true, celconfig.PerCallLimit) })}
}

func (s *kindSchema) needsSpec() bool { return place{schema: s.structure}.field("spec").required }

var listIndex = regexp.MustCompile(`\[\d+\]`)

// prune drops the fields that another release of the operator has, and returns their paths.
func (s *kindSchema) prune(o *unstructured.Unstructured) (paths []string) {
	for _, path := range pruning.PruneWithOptions(o.Object, s.structure, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}) {
		if strings.HasPrefix(path, "spec.") || strings.HasPrefix(path, "status.") {
			paths = append(paths, listIndex.ReplaceAllString(path, ""))
		}
	}
	return paths
}

// complaints returns why the API server would refuse an object in "I restore".
func (s *kindSchema) complaints(o *unstructured.Unstructured) field.ErrorList {
	content := o.DeepCopy().Object
	for _, condition := range objectsIn(at(content, "status")["conditions"]) {
		for name, value := range map[string]string{"lastTransitionTime": clock.Start().Format(time.RFC3339), "reason": "NoReasonReported", "message": ""} {
			if condition[name] == nil {
				condition[name] = value
			}
		}
	}
	defaulting.Default(content, s.structure)
	complaints := append(validation.ValidateCustomResource(nil, content, s.types), listtype.ValidateListSetsAndMaps(nil, s.structure, content)...)
	if len(complaints) == 0 {
		// The rules take the types for granted.
		complaints, _ = s.rules().Validate(context.Background(), nil, s.structure, content, nil, celconfig.RuntimeCELCostBudget)
	}
	return complaints
}
