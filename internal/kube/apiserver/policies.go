package apiserver

import (
	"context"
	"encoding/json"
	"fmt"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Policies are validating admission policies with their bindings.
type Policies struct {
	Policies []*admissionv1.ValidatingAdmissionPolicy
	Bindings []*admissionv1.ValidatingAdmissionPolicyBinding
}

// storePolicies stores policies before the API server starts. It enforces those from its first
// request, where it would take up to a second to notice any that were created.
func (m *mirror) storePolicies(ctx context.Context, all Policies) error {
	objects := map[string]client.Object{}
	for _, policy := range all.Policies {
		objects[policyPrefix+policy.Name] = policy
	}
	for _, binding := range all.Bindings {
		objects[bindingPrefix+binding.Name] = binding
	}
	for key, o := range objects {
		value, err := json.Marshal(o)
		if err == nil {
			_, err = m.etcd.Put(ctx, key, string(value))
		}
		if err != nil {
			return fmt.Errorf("storing %s: %w", key, err)
		}
	}
	return nil
}
