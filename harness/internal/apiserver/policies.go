package apiserver

import (
	"context"
	"strings"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const policyProbe = "seatrial-policy-probe"

// Policies are validating admission policies with their bindings.
type Policies struct {
	Policies []*admissionv1.ValidatingAdmissionPolicy
	Bindings []*admissionv1.ValidatingAdmissionPolicyBinding
}

// AddPolicies stores policies for every scenario. Call it before the first Begin. The API
// server takes up to a second to enforce them, and only a request for a CRD that they name waits for that.
func (s *Server) AddPolicies(ctx context.Context, all Policies) error {
	if len(all.Policies) == 0 {
		return nil
	}
	var objects []client.Object
	for _, policy := range all.Policies {
		objects = append(objects, policy.DeepCopy())
	}
	for _, binding := range all.Bindings {
		objects = append(objects, binding.DeepCopy())
	}
	// The probe comes last, so it speaks for the rest.
	for _, o := range append(objects, probePolicy()...) {
		if err := s.Client.Create(ctx, o); err != nil {
			return err
		}
	}
	inForce := sync.OnceValue(s.awaitPolicies)
	for _, policy := range all.Policies {
		for _, rule := range policy.Spec.MatchConstraints.ResourceRules {
			for _, group := range rule.APIGroups {
				for _, resource := range rule.Resources {
					s.crds.follow(schema.GroupResource{Group: group, Resource: resource}.String(), inForce)
				}
			}
		}
	}
	return nil
}

// follow adds to what installing an offered CRD does.
func (i *installer) follow(name string, next func() error) {
	if install := i.offered[name]; install != nil {
		i.offered[name] = func() error {
			if err := install(); err != nil {
				return err
			}
			return next()
		}
	}
}

func (s *Server) awaitPolicies() error {
	return Await(context.Background(), "the admission policies", func(ctx context.Context) (bool, error) {
		err := s.Client.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: policyProbe}}, client.DryRunAll)
		if err != nil && strings.Contains(err.Error(), "denied request") {
			return true, nil
		}
		return false, err
	})
}

// probePolicy refuses one ConfigMap.
func probePolicy() []client.Object {
	name := metav1.ObjectMeta{Name: policyProbe}
	return []client.Object{
		&admissionv1.ValidatingAdmissionPolicy{ObjectMeta: name, Spec: admissionv1.ValidatingAdmissionPolicySpec{
			Validations: []admissionv1.Validation{{Expression: "false"}},
			MatchConstraints: &admissionv1.MatchResources{ResourceRules: []admissionv1.NamedRuleWithOperations{{
				ResourceNames: []string{policyProbe},
				RuleWithOperations: admissionv1.RuleWithOperations{
					Operations: []admissionv1.OperationType{admissionv1.Create},
					Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"configmaps"}},
				},
			}}},
		}},
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: name, Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
			PolicyName: policyProbe, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
		}},
	}
}
