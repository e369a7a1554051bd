# Stand-ins for OpenShift's kinds. They require what the real ones require of a writer.
# Their other fields come from OpenShift's Go types.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: infrastructures.config.openshift.io
  annotations: {seatrial.dev/fields-from-go-type: "true"}
spec:
  group: config.openshift.io
  names: {kind: Infrastructure, plural: infrastructures}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusteroperators.config.openshift.io
  annotations: {seatrial.dev/fields-from-go-type: "true"}
spec:
  group: config.openshift.io
  names: {kind: ClusterOperator, plural: clusteroperators, shortNames: [co]}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec: {type: object}
            status:
              type: object
              properties:
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status, lastTransitionTime]
                    properties:
                      type: {type: string}
                      status: {type: string}
                      reason: {type: string}
                      message: {type: string}
                      lastTransitionTime: {type: string, format: date-time}
                versions:
                  type: array
                  items: {type: object, required: [name, version], x-kubernetes-preserve-unknown-fields: true}
                relatedObjects:
                  type: array
                  items: {type: object, required: [group, resource, name], x-kubernetes-preserve-unknown-fields: true}
                extension: {type: object, nullable: true, x-kubernetes-preserve-unknown-fields: true}
