# Stand-ins for a provider's stack release and its template, which accept any
# fields. Like a real provider's, the release has a field with a default.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: dockerclusterstackreleases.infrastructure.clusterstack.x-k8s.io
spec:
  group: infrastructure.clusterstack.x-k8s.io
  names: {kind: DockerClusterStackRelease, plural: dockerclusterstackreleases}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                pullPolicy: {type: string, default: IfNotPresent}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: dockerclusterstackreleasetemplates.infrastructure.clusterstack.x-k8s.io
spec:
  group: infrastructure.clusterstack.x-k8s.io
  names: {kind: DockerClusterStackReleaseTemplate, plural: dockerclusterstackreleasetemplates}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
