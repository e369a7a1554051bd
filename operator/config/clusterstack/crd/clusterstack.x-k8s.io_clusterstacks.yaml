---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: clusterstacks.clusterstack.x-k8s.io
spec:
  group: clusterstack.x-k8s.io
  names:
    kind: ClusterStack
    listKind: ClusterStackList
    plural: clusterstacks
    shortNames:
    - csk
    singular: clusterstack
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.provider
      name: Provider
      type: string
    - jsonPath: .spec.name
      name: ClusterStack
      type: string
    - jsonPath: .spec.kubernetesVersion
      name: K8s
      type: string
    - jsonPath: .spec.channel
      name: Channel
      type: string
    - jsonPath: .spec.autoSubscribe
      name: Autosubscribe
      type: string
    - jsonPath: .status.usableVersions
      name: Usable
      type: string
    - jsonPath: .status.latestRelease
      name: Latest
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Reason
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: ClusterStack asks for releases of one stack, for one minor version
          of Kubernetes.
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
            description: ClusterStackSpec says which releases are wanted.
            properties:
              autoSubscribe:
                default: true
                description: AutoSubscribe keeps the source's newest release of the
                  channel installed. Unset means true.
                type: boolean
              channel:
                default: stable
                description: Channel is what autoSubscribe follows. Unset means stable.
                enum:
                - stable
                - custom
                maxLength: 6
                type: string
                x-kubernetes-validations:
                - message: channel is immutable
                  rule: self == oldSelf
              kubernetesVersion:
                description: KubernetesVersion is a major and a minor version, such
                  as "1.27".
                maxLength: 8
                pattern: ^\d\.\d+$
                type: string
                x-kubernetes-validations:
                - message: kubernetesVersion is immutable
                  rule: self == oldSelf
                - message: neither part of kubernetesVersion may be zero
                  rule: '!self.matches(''^0|[.]0+$'')'
              name:
                description: Name is the second part of each release's name.
                maxLength: 63
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: name is immutable
                  rule: self == oldSelf
                - message: 'name is part of a release''s name: use lower-case letters,
                    digits and dots, and no ''-'''
                  rule: self.matches('^[a-z0-9]+([.][a-z0-9]+)*$')
              noProvider:
                default: false
                description: NoProvider says that releases need no work from a provider.
                  Unset means that they do.
                type: boolean
              provider:
                description: Provider is the first part of each release's name, such
                  as docker.
                maxLength: 63
                minLength: 1
                type: string
                x-kubernetes-validations:
                - message: provider is immutable
                  rule: self == oldSelf
                - message: 'provider is part of a release''s name: use lower-case
                    letters, digits and dots, and no ''-'''
                  rule: self.matches('^[a-z0-9]+([.][a-z0-9]+)*$')
              providerRef:
                description: |-
                  ProviderRef names the template of the provider's object for each release.
                  It is read from the stack's namespace. It may be unset only with noProvider.
                properties:
                  apiVersion:
                    description: API version of the referent.
                    type: string
                  fieldPath:
                    description: |-
                      If referring to a piece of an object instead of an entire object, this string
                      should contain a valid JSON/Go field access statement, such as desiredState.manifest.containers[2].
                      For example, if the object reference is to a container within a pod, this would take on a value like:
                      "spec.containers{name}" (where "name" refers to the name of the container that triggered
                      the event) or if no container name is specified "spec.containers[2]" (container with
                      index 2 in this pod). This syntax is chosen only to have some well-defined way of
                      referencing a part of an object.
                    type: string
                  kind:
                    description: |-
                      Kind of the referent.
                      More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
                    type: string
                  name:
                    description: |-
                      Name of the referent.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names
                    type: string
                  namespace:
                    description: |-
                      Namespace of the referent.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/namespaces/
                    type: string
                  resourceVersion:
                    description: |-
                      Specific resourceVersion to which this reference is made, if any.
                      More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#concurrency-control-and-consistency
                    type: string
                  uid:
                    description: |-
                      UID of the referent.
                      More info: https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#uids
                    type: string
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - message: providerRef needs apiVersion, kind and name
                  rule: has(self.apiVersion) && has(self.kind) && has(self.name)
              versions:
                description: 'Versions are always kept, whatever their channel: v1,
                  or v1-alpha.2. Unset means none.'
                items:
                  maxLength: 100
                  type: string
                  x-kubernetes-validations:
                  - message: a version is written like v1 or v1-alpha.2, in lower
                      case
                    rule: self.matches('^v[0-9]{1,9}(-[a-z0-9]+[.][a-z0-9]+)?$')
                maxItems: 100
                type: array
            required:
            - kubernetesVersion
            - name
            - provider
            type: object
            x-kubernetes-validations:
            - message: providerRef is required unless noProvider is true
              rule: self.noProvider || has(self.providerRef)
          status:
            description: ClusterStackStatus is worked out afresh from the stack's
              releases on every pass.
            properties:
              conditions:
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
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              latestRelease:
                description: LatestRelease is the class of the newest ready release,
                  " | ", and its Kubernetes version. Unset means none is ready.
                type: string
              summary:
                description: Summary has an entry for each release, oldest first.
                  Unset means there are none.
                items:
                  description: ReleaseSummary says how far one release has come.
                  properties:
                    message:
                      description: Message is the reason why the release is not ready.
                        Unset means it is, or has not said.
                      type: string
                    name:
                      description: 'Name is the version as the release''s name has
                        it: v1, or v1-alpha-2.'
                      type: string
                    phase:
                      description: Phase is empty until work on the release has begun.
                      type: string
                    ready:
                      type: boolean
                  required:
                  - name
                  - phase
                  - ready
                  type: object
                type: array
              usableVersions:
                description: 'UsableVersions lists the ready releases, oldest first:
                  "v1, v2". Unset means none is ready.'
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
