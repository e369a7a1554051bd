# A rule in the CRD cannot see annotations, or that a request is a dry run. Cluster API's
# topology controller tries a change in that way, to learn whether it needs a new template.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: seatrial-stackit-templates
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [infrastructure.cluster.x-k8s.io]
        apiVersions: ["*"]
        operations: [UPDATE]
        resources: [stackitclustertemplates, stackitmachinetemplates]
  validations:
    - expression: >-
        object.spec.template.spec == oldObject.spec.template.spec ||
        request.?dryRun.orValue(false) && 'topology.cluster.x-k8s.io/dry-run' in object.metadata.?annotations.orValue({})
      message: "spec.template.spec is immutable: make a new template"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: seatrial-stackit-templates
spec:
  policyName: seatrial-stackit-templates
  validationActions: [Deny]
