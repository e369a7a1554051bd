# Gardener serves Shoots from an API server of its own, so there is no real CRD. Unlike
# that server, this stand-in checks only the names and types of fields, which come from
# Gardener's Go type, and it leaves the operation annotation in place.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: shoots.core.gardener.cloud
  annotations: {seatrial.dev/fields-from-go-type: "true"}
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
