# Stand-ins for the two kinds that the controller reads in a seed cluster. Their fields are those of Gardener's Go types.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workers.extensions.gardener.cloud
  annotations: {seatrial.dev/fields-from-go-type: "true"}
spec:
  group: extensions.gardener.cloud
  names: {kind: Worker, plural: workers}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusters.extensions.gardener.cloud
  annotations: {seatrial.dev/fields-from-go-type: "true"}
spec:
  group: extensions.gardener.cloud
  names: {kind: Cluster, plural: clusters}
  scope: Cluster
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
