---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  labels:
    cluster.x-k8s.io/provider: infrastructure-stackit
    cluster.x-k8s.io/v1beta2: v1alpha1
  name: stackitmachinetemplates.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: StackitMachineTemplate
    listKind: StackitMachineTemplateList
    plural: stackitmachinetemplates
    shortNames:
    - stimt
    singular: stackitmachinetemplate
  scope: Namespaced
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: StackitMachineTemplate is a pattern for StackitMachines.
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
            description: StackitMachineTemplateSpec holds the pattern.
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
                        description: AdditionalLabels go on the server. Unset means
                          none.
                        maxProperties: 64
                        type: object
                        x-kubernetes-validations:
                        - message: keys must be valid Kubernetes label keys
                          rule: self.all(k, !format.qualifiedName().validate(k).hasValue())
                      availabilityZone:
                        description: AvailabilityZone counts only if the Machine has
                          no failure domain. Unset means the cloud's choice.
                        maxLength: 63
                        pattern: ^[a-z]{2}[0-9]{2}-[a-z0-9]+$
                        type: string
                      imageID:
                        description: ImageID is the image to boot.
                        maxLength: 36
                        pattern: ^[0-9a-fA-F-]{36}$
                        type: string
                      machineType:
                        description: MachineType is the server's flavour.
                        maxLength: 127
                        pattern: ^[a-z0-9][a-z0-9.-]*[a-z0-9]$
                        type: string
                      network:
                        description: Network is where the server goes.
                        properties:
                          id:
                            description: ID is the network's ID.
                            maxLength: 36
                            pattern: ^[0-9a-fA-F-]{36}$
                            type: string
                        required:
                        - id
                        type: object
                      providerID:
                        description: ProviderID is stackit://<server ID>. The operator
                          sets it once the server runs.
                        maxLength: 46
                        pattern: ^stackit://[0-9a-fA-F-]{36}$
                        type: string
                      rootVolume:
                        description: RootVolume unset means the machine type's own
                          disk.
                        properties:
                          deleteOnTermination:
                            description: DeleteOnTermination deletes the volume with
                              its server. Unset means true.
                            type: boolean
                          performanceClass:
                            description: PerformanceClass is, for example, storage_premium_perf6.
                              Unset leaves it to the cloud.
                            maxLength: 127
                            minLength: 1
                            type: string
                          sizeGiB:
                            description: SizeGiB is the size. Unset or 0 leaves it
                              to the cloud.
                            format: int64
                            minimum: 0
                            type: integer
                        type: object
                        x-kubernetes-validations:
                        - message: deleteOnTermination needs sizeGiB or performanceClass
                          rule: '!has(self.deleteOnTermination) || (has(self.sizeGiB)
                            && self.sizeGiB > 0) || has(self.performanceClass)'
                      securityGroups:
                        description: SecurityGroups are existing groups for the server
                          to join. Unset means none.
                        items:
                          description: ID identifies something in the cloud.
                          maxLength: 36
                          pattern: ^[0-9a-fA-F-]{36}$
                          type: string
                        maxItems: 64
                        type: array
                        x-kubernetes-list-type: set
                      sshKeyName:
                        description: SSHKeyName unset means no key pair.
                        maxLength: 127
                        pattern: ^[A-Za-z0-9_.@-]+$
                        type: string
                    required:
                    - imageID
                    - machineType
                    - network
                    type: object
                    x-kubernetes-validations:
                    - message: a template may not set providerID
                      rule: '!has(self.providerID)'
                required:
                - spec
                type: object
            required:
            - template
            type: object
          status:
            description: StackitMachineTemplateStatus describes the machines that
              the template would make. It is set once a Cluster owns the template.
            properties:
              capacity:
                additionalProperties:
                  anyOf:
                  - type: integer
                  - type: string
                  pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                  x-kubernetes-int-or-string: true
                description: Capacity is what one machine has. The cluster autoscaler
                  needs it to scale from zero.
                type: object
              conditions:
                description: Conditions are Ready, CredentialsReady and Paused.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
