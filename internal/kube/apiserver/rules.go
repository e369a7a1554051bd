package apiserver

import (
	"regexp"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// Replay takes it that the API server only compares times with each other. This file finds the users' rules that may do more.

// computesWithTimes matches CEL that names a time or a duration, or takes a time apart. No arithmetic on times comes to a verdict without that.
var computesWithTimes = regexp.MustCompile(`\b(timestamp|duration|get(FullYear|Month|Date|DayOf\w+|Hours|Minutes|Seconds))\s*\(`)

// allowReplay reports false if a policy reads other objects, or computes with times.
func (all Policies) allowReplay() bool {
	for _, policy := range all.Policies {
		if policy.Spec.ParamKind != nil || computesWithTimes.MatchString(policy.Spec.String()) {
			return false
		}
	}
	return true
}

// hasRuleOnTimes reports whether a validation rule in a schema computes with times.
func hasRuleOnTimes(schema *apiextensionsv1.JSONSchemaProps) bool {
	if schema == nil {
		return false
	}
	if slices.ContainsFunc(schema.XValidations, func(v apiextensionsv1.ValidationRule) bool { return computesWithTimes.MatchString(v.Rule) }) {
		return true
	}
	for _, field := range schema.Properties {
		if hasRuleOnTimes(&field) {
			return true
		}
	}
	return schema.Items != nil && hasRuleOnTimes(schema.Items.Schema) ||
		schema.AdditionalProperties != nil && hasRuleOnTimes(schema.AdditionalProperties.Schema)
}
