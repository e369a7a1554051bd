---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  labels:
    cluster.x-k8s.io/provider: infrastructure-stackit
    cluster.x-k8s.io/v1beta2: v1alpha1
  name: stackitclustertemplates.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: StackitClusterTemplate
    listKind: StackitClusterTemplateList
    plural: stackitclustertemplates
    shortNames:
    - stict
    singular: stackitclustertemplate
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: StackitClusterTemplate is a pattern for StackitClusters.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: StackitClusterTemplateSpec holds the pattern.
            properties:
              template:
                description: Template is the object to make.
                properties:
                  metadata:
                    description: Metadata unset means no labels or annotations.
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations to copy. Unset means none.
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels to copy. Unset means none.
                        type: object
                    type: object
                  spec:
                    description: 'Spec never changes: make a new template instead.
                      An admission policy sees to that.'
                    properties:
                      additionalLabels:
                        additionalProperties:
                          description: LabelValue is the value of a cloud label.
                          maxLength: 63
                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                          type: string
                        description: AdditionalLabels go on the cluster-wide resources.
                          Unset means none.
                        maxProperties: 64
                        type: object
                        x-kubernetes-validations:
                        - message: keys must be valid Kubernetes label keys
                          rule: self.all(k, !format.qualifiedName().validate(k).hasValue())
                      apiServerLoadBalancer:
                        description: APIServerLoadBalancer asks for a load balancer.
                          Unset means none.
                        properties:
                          enabled:
                            description: Enabled unset means false.
                            type: boolean
                        type: object
                      bastion:
                        description: Bastion asks for an SSH jump host. Unset means
                          none.
                        properties:
                          allowedCIDRs:
                            description: AllowedCIDRs may reach port 22, and nothing
                              else may. One is required if the bastion is enabled.
                            items:
                              format: cidr
                              maxLength: 49
                              type: string
                            maxItems: 256
                            type: array
                            x-kubernetes-list-type: atomic
                          cloudInitRef:
                            description: CloudInitRef points to user data; new content
                              replaces the bastion. Unset means none.
                            properties:
                              key:
                                description: Key holds the user data.
                                maxLength: 253
                                minLength: 1
                                type: string
                              kind:
                                description: Kind is ConfigMap or Secret.
                                enum:
                                - ConfigMap
                                - Secret
                                type: string
                              name:
                                description: Name is the object's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                            required:
                            - key
                            - kind
                            - name
                            type: object
                          enabled:
                            description: Enabled unset means false.
                            type: boolean
                          imageID:
                            description: ImageID is the image to boot. It is required
                              if the bastion is enabled.
                            maxLength: 36
                            pattern: ^[0-9a-fA-F-]{36}$
                            type: string
                          machineType:
                            description: MachineType is required if the bastion is
                              enabled.
                            maxLength: 127
                            pattern: ^[a-z0-9][a-z0-9.-]*[a-z0-9]$
                            type: string
                          rootVolume:
                            description: RootVolume unset means the machine type's
                              own disk.
                            properties:
                              deleteOnTermination:
                                description: DeleteOnTermination deletes the volume
                                  with its server. Unset means true.
                                type: boolean
                              performanceClass:
                                description: PerformanceClass is, for example, storage_premium_perf6.
                                  Unset leaves it to the cloud.
                                maxLength: 127
                                minLength: 1
                                type: string
                              sizeGiB:
                                description: SizeGiB is the size. Unset or 0 leaves
                                  it to the cloud.
                                format: int64
                                minimum: 0
                                type: integer
                            type: object
                            x-kubernetes-validations:
                            - message: deleteOnTermination needs sizeGiB or performanceClass
                              rule: '!has(self.deleteOnTermination) || (has(self.sizeGiB)
                                && self.sizeGiB > 0) || has(self.performanceClass)'
                          sshKeyName:
                            description: SSHKeyName is required if the bastion is
                              enabled.
                            maxLength: 127
                            pattern: ^[A-Za-z0-9_.@-]+$
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: an enabled bastion needs imageID, machineType,
                            sshKeyName and at least one of allowedCIDRs
                          rule: '!self.?enabled.orValue(false) || (has(self.imageID)
                            && has(self.machineType) && has(self.sshKeyName) && has(self.allowedCIDRs)
                            && size(self.allowedCIDRs) > 0)'
                      controlPlaneEndpoint:
                        description: |-
                          ControlPlaneEndpoint is where the API server is reached. Unset means at the load balancer,
                          whose address the operator then fills in. It never changes a value that is set.
                        properties:
                          host:
                            description: Host is a name or an IP address. Unset means
                              that of the load balancer, with its port.
                            maxLength: 512
                            minLength: 1
                            type: string
                          port:
                            default: 6443
                            description: Port unset means 6443.
                            format: int32
                            maximum: 65535
                            minimum: 1
                            type: integer
                        type: object
                      credentialsSecretRef:
                        description: CredentialsSecretRef names the Secret whose key
                          serviceaccount.json holds a service account key.
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          namespace:
                            description: |-
                              Namespace unset means the object's own. A Secret elsewhere must admit this
                              namespace in its annotation infrastructure.cluster.x-k8s.io/allowed-namespaces.
                            maxLength: 63
                            pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$
                            type: string
                        required:
                        - name
                        type: object
                      network:
                        description: Network is where the load balancer and the bastion
                          go.
                        properties:
                          id:
                            description: ID is the network's ID.
                            maxLength: 36
                            pattern: ^[0-9a-fA-F-]{36}$
                            type: string
                        required:
                        - id
                        type: object
                      projectID:
                        description: ProjectID is the project that holds everything.
                        maxLength: 36
                        pattern: ^[0-9a-fA-F-]{36}$
                        type: string
                      region:
                        description: Region is, for example, eu01.
                        maxLength: 4
                        pattern: ^[a-z]{2}[0-9]{2}$
                        type: string
                    required:
                    - credentialsSecretRef
                    - network
                    - projectID
                    - region
                    type: object
                    x-kubernetes-validations:
                    - message: controlPlaneEndpoint.host is required unless apiServerLoadBalancer.enabled
                        is true
                      rule: self.?apiServerLoadBalancer.?enabled.orValue(false) ||
                        self.?controlPlaneEndpoint.?host.hasValue()
                required:
                - spec
                type: object
            required:
            - template
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
