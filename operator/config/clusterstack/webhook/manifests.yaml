apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: seatrial-clusterstack
  annotations: {cert-manager.io/inject-ca-from: seatrial-system/seatrial-webhooks}
webhooks:
- name: clusterstack.clusterstack.x-k8s.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service: {namespace: seatrial-system, name: seatrial-webhooks, path: /validate-clusterstack-x-k8s-io-v1alpha1-clusterstack}
  rules:
  - {apiGroups: [clusterstack.x-k8s.io], apiVersions: [v1alpha1], resources: [clusterstacks], operations: [CREATE, UPDATE, DELETE]}
- name: clusterstackrelease.clusterstack.x-k8s.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service: {namespace: seatrial-system, name: seatrial-webhooks, path: /validate-clusterstack-x-k8s-io-v1alpha1-clusterstackrelease}
  rules:
  - {apiGroups: [clusterstack.x-k8s.io], apiVersions: [v1alpha1], resources: [clusterstackreleases], operations: [DELETE]}
- name: cluster.clusterstack.x-k8s.io
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Fail
  clientConfig:
    service: {namespace: seatrial-system, name: seatrial-webhooks, path: /validate-clusterstack-cluster-x-k8s-io-v1beta2-cluster}
  rules:
  - {apiGroups: [cluster.x-k8s.io], apiVersions: [v1beta2], resources: [clusters], operations: [CREATE, UPDATE]}
  # Other Clusters do not depend on the operator being up.
  matchConditions:
  - name: has-topology
    expression: has(object.spec) && has(object.spec.topology)
