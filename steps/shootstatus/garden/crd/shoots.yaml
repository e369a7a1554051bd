# Gardener serves Shoots from an API server of its own, so there is no real CRD. Unlike
# that server, this stand-in validates nothing and leaves the operation annotation in place.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: shoots.core.gardener.cloud
spec:
  group: core.gardener.cloud
  names: {kind: Shoot, plural: shoots}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
