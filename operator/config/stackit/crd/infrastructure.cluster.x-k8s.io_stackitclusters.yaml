---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  labels:
    cluster.x-k8s.io/provider: infrastructure-stackit
    cluster.x-k8s.io/v1beta2: v1alpha1
  name: stackitclusters.infrastructure.cluster.x-k8s.io
spec:
  group: infrastructure.cluster.x-k8s.io
  names:
    categories:
    - cluster-api
    kind: StackitCluster
    listKind: StackitClusterList
    plural: stackitclusters
    shortNames:
    - stic
    singular: stackitcluster
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.ready
      name: Ready
      type: boolean
    - jsonPath: .spec.region
      name: Region
      type: string
    - jsonPath: .status.apiServerEndpoint.host
      name: Endpoint
      type: string
    - jsonPath: .status.bastion.publicIP
      name: Bastion IP
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .spec.network.id
      name: Network ID
      priority: 1
      type: string
    - jsonPath: .spec.projectID
      name: Project ID
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: StackitCluster is the load balancer and bastion of one Cluster.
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
            description: StackitClusterSpec is what a cluster needs in the cloud.
            properties:
              additionalLabels:
                additionalProperties:
                  description: LabelValue is the value of a cloud label.
                  maxLength: 63
                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$
                  type: string
                description: AdditionalLabels go on the cluster-wide resources. Unset
                  means none.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: keys must be valid Kubernetes label keys
                  rule: self.all(k, !format.qualifiedName().validate(k).hasValue())
              apiServerLoadBalancer:
                description: APIServerLoadBalancer asks for a load balancer. Unset
                  means none.
                properties:
                  enabled:
                    description: Enabled unset means false.
                    type: boolean
                type: object
              bastion:
                description: Bastion asks for an SSH jump host. Unset means none.
                properties:
                  allowedCIDRs:
                    description: AllowedCIDRs may reach port 22, and nothing else
                      may. One is required if the bastion is enabled.
                    items:
                      format: cidr
                      maxLength: 49
                      type: string
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                  cloudInitRef:
                    description: CloudInitRef points to user data; new content replaces
                      the bastion. Unset means none.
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
                    description: ImageID is the image to boot. It is required if the
                      bastion is enabled.
                    maxLength: 36
                    pattern: ^[0-9a-fA-F-]{36}$
                    type: string
                  machineType:
                    description: MachineType is required if the bastion is enabled.
                    maxLength: 127
                    pattern: ^[a-z0-9][a-z0-9.-]*[a-z0-9]$
                    type: string
                  rootVolume:
                    description: RootVolume unset means the machine type's own disk.
                    properties:
                      deleteOnTermination:
                        description: DeleteOnTermination deletes the volume with its
                          server. Unset means true.
                        type: boolean
                      performanceClass:
                        description: PerformanceClass is, for example, storage_premium_perf6.
                          Unset leaves it to the cloud.
                        maxLength: 127
                        minLength: 1
                        type: string
                      sizeGiB:
                        description: SizeGiB is the size. Unset or 0 leaves it to
                          the cloud.
                        format: int64
                        minimum: 0
                        type: integer
                    type: object
                    x-kubernetes-validations:
                    - message: deleteOnTermination needs sizeGiB or performanceClass
                      rule: '!has(self.deleteOnTermination) || (has(self.sizeGiB)
                        && self.sizeGiB > 0) || has(self.performanceClass)'
                  sshKeyName:
                    description: SSHKeyName is required if the bastion is enabled.
                    maxLength: 127
                    pattern: ^[A-Za-z0-9_.@-]+$
                    type: string
                type: object
                x-kubernetes-validations:
                - message: an enabled bastion needs imageID, machineType, sshKeyName
                    and at least one of allowedCIDRs
                  rule: '!self.?enabled.orValue(false) || (has(self.imageID) && has(self.machineType)
                    && has(self.sshKeyName) && has(self.allowedCIDRs) && size(self.allowedCIDRs)
                    > 0)'
              controlPlaneEndpoint:
                description: |-
                  ControlPlaneEndpoint is where the API server is reached. Unset means at the load balancer,
                  whose address the operator then fills in. It never changes a value that is set.
                properties:
                  host:
                    description: Host is a name or an IP address. Unset means that
                      of the load balancer, with its port.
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
                description: CredentialsSecretRef names the Secret whose key serviceaccount.json
                  holds a service account key.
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
                description: Network is where the load balancer and the bastion go.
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
            - message: projectID is immutable
              rule: self.projectID == oldSelf.projectID
            - message: region is immutable
              rule: self.region == oldSelf.region
            - message: credentialsSecretRef is immutable
              rule: self.credentialsSecretRef == oldSelf.credentialsSecretRef
            - message: network is immutable
              rule: self.network == oldSelf.network
            - message: controlPlaneEndpoint.host is required unless apiServerLoadBalancer.enabled
                is true
              rule: self.?apiServerLoadBalancer.?enabled.orValue(false) || self.?controlPlaneEndpoint.?host.hasValue()
          status:
            description: StackitClusterStatus is what the operator last saw. All of
              it can be rebuilt from the cloud.
            properties:
              apiServerEndpoint:
                description: APIServerEndpoint is the endpoint in use. Unset means
                  that there is none yet.
                properties:
                  host:
                    description: Host is a name or an IP address. Unset means that
                      of the load balancer, with its port.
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
              apiServerLoadBalancerID:
                description: APIServerLoadBalancerID is the load balancer's name,
                  which is its only identifier.
                type: string
              apiServerTargets:
                description: APIServerTargets names the StackitMachines that the load
                  balancer sends traffic to.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: set
              bastion:
                description: Bastion lists the parts of the bastion that exist.
                properties:
                  cloudInitHash:
                    description: CloudInitHash is the SHA-256 of the server's user
                      data, in hex. Unset means that it has none.
                    type: string
                  nodeSecurityGroupID:
                    description: NodeSecurityGroupID identifies the group by which
                      machines admit the bastion.
                    type: string
                  outdated:
                    description: Outdated is true while these parts are being removed
                      to make way for new ones.
                    type: boolean
                  publicIP:
                    description: PublicIP is the address to connect to.
                    type: string
                  publicIPID:
                    description: PublicIPID identifies the public IP.
                    type: string
                  securityGroupID:
                    description: SecurityGroupID identifies the group that admits
                      allowedCIDRs.
                    type: string
                  serverID:
                    description: ServerID identifies the server.
                    type: string
                type: object
              conditions:
                description: Conditions are Ready, CredentialsReady, NetworkReady,
                  LoadBalancerReady, BastionReady and Paused.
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
              failureDomains:
                description: FailureDomains are the region's availability zones.
                items:
                  description: |-
                    FailureDomain is the Schema for Cluster API failure domains.
                    It allows controllers to understand how many failure domains a cluster can optionally span across.
                  properties:
                    attributes:
                      additionalProperties:
                        type: string
                      description: attributes is a free form map of attributes an
                        infrastructure provider might use or require.
                      type: object
                    controlPlane:
                      description: controlPlane determines if this failure domain
                        is suitable for use by control plane machines.
                      type: boolean
                    name:
                      description: name is the name of the failure domain.
                      maxLength: 256
                      minLength: 1
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 100
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              initialization:
                description: Initialization says whether the cluster has ever been
                  ready.
                properties:
                  provisioned:
                    description: Provisioned turns true once and stays so. Unset means
                      not yet.
                    type: boolean
                type: object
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
              ready:
                default: false
                description: Ready mirrors the Ready condition.
                type: boolean
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: apiServerLoadBalancer.enabled is immutable once the load balancer
            exists
          rule: '!oldSelf.?status.?apiServerLoadBalancerID.hasValue() || self.spec.?apiServerLoadBalancer.?enabled.orValue(false)
            == oldSelf.spec.?apiServerLoadBalancer.?enabled.orValue(false)'
        - message: 'the imageID, machineType, sshKeyName and rootVolume of a running
            bastion are immutable: disable the bastion first'
          rule: '!oldSelf.?status.?bastion.?serverID.hasValue() || !oldSelf.spec.?bastion.?enabled.orValue(false)
            || !self.spec.?bastion.?enabled.orValue(false) || (self.spec.bastion.imageID
            == oldSelf.spec.bastion.imageID && self.spec.bastion.machineType == oldSelf.spec.bastion.machineType
            && self.spec.bastion.sshKeyName == oldSelf.spec.bastion.sshKeyName &&
            has(self.spec.bastion.rootVolume) == has(oldSelf.spec.bastion.rootVolume)
            && (!has(self.spec.bastion.rootVolume) || self.spec.bastion.rootVolume
            == oldSelf.spec.bastion.rootVolume))'
    served: true
    storage: true
    subresources:
      status: {}
