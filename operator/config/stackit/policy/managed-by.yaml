# Without the annotation the operator would take over infrastructure that it did not make.
# A rule in the CRD cannot see annotations.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: seatrial-stackit-managed-by
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [infrastructure.cluster.x-k8s.io]
        apiVersions: ["*"]
        operations: [UPDATE]
        resources: [stackitclusters]
  validations:
    # clusterctl move replaces all annotations just before it deletes an object.
    - expression: >-
        !('cluster.x-k8s.io/managed-by' in oldObject.metadata.?annotations.orValue({})) ||
        ['cluster.x-k8s.io/managed-by', 'clusterctl.cluster.x-k8s.io/delete-for-move'].exists(name, name in object.metadata.?annotations.orValue({}))
      message: "the annotation cluster.x-k8s.io/managed-by cannot be removed"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: seatrial-stackit-managed-by
spec:
  policyName: seatrial-stackit-managed-by
  validationActions: [Deny]
