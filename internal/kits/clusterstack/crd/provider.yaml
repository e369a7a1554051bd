# Stand-ins for a provider's stack release and its template. No such provider exists, so
# the fields of the spec are invented. Like a real provider's, the release has a field with a default.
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
          properties:
            spec:
              type: object
              properties:
                image: {type: string}
                imageID: {type: integer}
                mirror: {type: string}
                pullPolicy: {type: string, default: IfNotPresent}
            status:
              type: object
              properties:
                ready: {type: boolean}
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
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                template:
                  type: object
                  properties:
                    metadata:
                      type: object
                      properties:
                        labels: {type: object, additionalProperties: {type: string}}
                        annotations: {type: object, additionalProperties: {type: string}}
                        # A clone must not inherit these two.
                        finalizers: {type: array, items: {type: string}}
                        resourceVersion: {type: string}
                    spec:
                      type: object
                      properties:
                        image: {type: string}
                        imageID: {type: integer}
                        mirror: {type: string}
                        pullPolicy: {type: string}
