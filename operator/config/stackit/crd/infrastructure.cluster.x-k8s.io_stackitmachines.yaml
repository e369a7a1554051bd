---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  labels:
    cluster.x-k8s.io/provider: infrastructure-stackit
    cluster.x-k8s.io/v1beta2: v1alpha1
  name: stackitmachines.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: StackitMachine
    listKind: StackitMachineList
    plural: stackitmachines
    shortNames:
    - stim
    singular: stackitmachine
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.ready
      name: Ready
      type: boolean
    - jsonPath: .status.instanceState
      name: State
      type: string
    - jsonPath: .status.availabilityZone
      name: Zone
      type: string
    - jsonPath: .spec.providerID
      name: Provider ID
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: StackitMachine is the server of one Machine.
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
            description: StackitMachineSpec describes a server. Project, region and
              credentials are the StackitCluster's.
            properties:
              additionalLabels:
                additionalProperties:
                  description: LabelValue is the value of a cloud label.
                  maxLength: 63
                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                  type: string
                description: AdditionalLabels go on the server. Unset means none.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: keys must be valid Kubernetes label keys
                  rule: self.all(k, !format.qualifiedName().validate(k).hasValue())
              availabilityZone:
                description: AvailabilityZone counts only if the Machine has no failure
                  domain. Unset means the cloud's choice.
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
                description: ProviderID is stackit://<server ID>. The operator sets
                  it once the server runs.
                maxLength: 46
                pattern: ^stackit://[0-9a-fA-F-]{36}$
                type: string
              rootVolume:
                description: RootVolume unset means the machine type's own disk.
                properties:
                  deleteOnTermination:
                    description: DeleteOnTermination deletes the volume with its server.
                      Unset means true.
                    type: boolean
                  performanceClass:
                    description: PerformanceClass is, for example, storage_premium_perf6.
                      Unset leaves it to the cloud.
                    maxLength: 127
                    minLength: 1
                    type: string
                  sizeGiB:
                    description: SizeGiB is the size. Unset or 0 leaves it to the
                      cloud.
                    format: int64
                    minimum: 0
                    type: integer
                type: object
                x-kubernetes-validations:
                - message: deleteOnTermination needs sizeGiB or performanceClass
                  rule: '!has(self.deleteOnTermination) || (has(self.sizeGiB) && self.sizeGiB
                    > 0) || has(self.performanceClass)'
              securityGroups:
                description: SecurityGroups are existing groups for the server to
                  join. Unset means none.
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
            - message: imageID is immutable
              rule: self.imageID == oldSelf.imageID
            - message: machineType is immutable
              rule: self.machineType == oldSelf.machineType
            - message: availabilityZone is immutable
              rule: has(self.availabilityZone) == has(oldSelf.availabilityZone) &&
                (!has(self.availabilityZone) || self.availabilityZone == oldSelf.availabilityZone)
            - message: sshKeyName is immutable
              rule: has(self.sshKeyName) == has(oldSelf.sshKeyName) && (!has(self.sshKeyName)
                || self.sshKeyName == oldSelf.sshKeyName)
            - message: rootVolume is immutable
              rule: has(self.rootVolume) == has(oldSelf.rootVolume) && (!has(self.rootVolume)
                || self.rootVolume == oldSelf.rootVolume)
            - message: network is immutable
              rule: self.network == oldSelf.network
            - message: securityGroups is immutable
              rule: has(self.securityGroups) == has(oldSelf.securityGroups) && (!has(self.securityGroups)
                || self.securityGroups == oldSelf.securityGroups)
            - message: providerID is immutable once set
              rule: '!has(oldSelf.providerID) || (has(self.providerID) && self.providerID
                == oldSelf.providerID)'
          status:
            description: StackitMachineStatus is what the operator last saw. All of
              it can be rebuilt from the cloud.
            properties:
              addresses:
                description: Addresses are the server's internal addresses.
                items:
                  description: MachineAddress contains information for the node's
                    address.
                  properties:
                    address:
                      description: address is the machine address.
                      maxLength: 256
                      minLength: 1
                      type: string
                    type:
                      description: type is the machine address type, one of Hostname,
                        ExternalIP, InternalIP, ExternalDNS or InternalDNS.
                      enum:
                      - Hostname
                      - ExternalIP
                      - InternalIP
                      - ExternalDNS
                      - InternalDNS
                      type: string
                  required:
                  - address
                  - type
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              availabilityZone:
                description: AvailabilityZone is where the server runs.
                type: string
              conditions:
                description: Conditions are Ready, BootstrapReady, CredentialsReady,
                  InstanceReady and Paused.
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
              failureDomain:
                description: FailureDomain is AvailabilityZone under the name that
                  Cluster API reads.
                type: string
              initialization:
                description: Initialization says whether the server has ever run.
                properties:
                  provisioned:
                    description: Provisioned turns true once and stays so. Unset means
                      not yet.
                    type: boolean
                type: object
              instanceID:
                description: InstanceID identifies the server. Unset means that there
                  is none yet.
                type: string
              instanceState:
                description: InstanceState is the server's status in the cloud, such
                  as ACTIVE.
                type: string
              pendingCreates:
                description: PendingCreates keeps a resource that the cloud is slow
                  to list from being made twice or left behind.
                items:
                  description: PendingCreate records a create request whose result
                    no read of the cloud has shown yet.
                  properties:
                    resource:
                      description: Resource says what was asked for.
                      maxLength: 63
                      type: string
                    time:
                      description: Time is when it was last asked for.
                      format: date-time
                      type: string
                  required:
                  - resource
                  - time
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - resource
                x-kubernetes-list-type: map
              providerID:
                description: ProviderID is a copy of spec.providerID.
                type: string
              ready:
                default: false
                description: Ready mirrors the Ready condition.
                type: boolean
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: additionalLabels is immutable once the server exists
          rule: '!oldSelf.?status.?instanceID.hasValue() || (has(self.spec.additionalLabels)
            == has(oldSelf.spec.additionalLabels) && (!has(self.spec.additionalLabels)
            || self.spec.additionalLabels == oldSelf.spec.additionalLabels))'
    served: true
    storage: true
    subresources:
      status: {}
