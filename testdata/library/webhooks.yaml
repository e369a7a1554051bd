apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: mutating-webhook-configuration
webhooks:
  - name: default.toy.test
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: webhook-service, namespace: system, path: /mutate-infrastructure-toy-test-v1-toycluster}
    failurePolicy: Fail
    sideEffects: None
    rules:
      - {apiGroups: [infrastructure.toy.test], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [toyclusters]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: validating-webhook-configuration
webhooks:
  - name: validate.toy.test
    admissionReviewVersions: [v1]
    clientConfig:
      service: {name: webhook-service, namespace: system, path: /validate-infrastructure-toy-test-v1-toycluster}
    failurePolicy: Fail
    sideEffects: None
    rules:
      - {apiGroups: [infrastructure.toy.test], apiVersions: [v1], operations: [CREATE, UPDATE, DELETE], resources: [toyclusters]}
