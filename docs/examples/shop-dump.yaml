apiVersion: v1
items:
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: Cluster
  metadata:
    creationTimestamp: "2026-12-25T14:08:07Z"
    finalizers:
    - cluster.cluster.x-k8s.io
    generation: 2
    name: shop
    namespace: default
    resourceVersion: "406"
    uid: c3d49e50-5b59-4fe2-8eba-bf1362cb1373
  spec:
    controlPlaneEndpoint:
      host: 203.0.113.118
      port: 6443
    infrastructureRef:
      apiGroup: infrastructure.cluster.x-k8s.io
      kind: LinodeCluster
      name: shop
  status:
    conditions:
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: '* ControlPlaneAvailable: Please check controller logs for errors'
      observedGeneration: 2
      reason: AvailableUnknown
      status: Unknown
      type: Available
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: ProbeSucceeded
      status: "True"
      type: RemoteConnectionProbe
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: LoadBalancerReady
      status: "True"
      type: InfrastructureReady
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: Waiting for the first control plane machine to have status.nodeRef
        set
      observedGeneration: 2
      reason: NotInitialized
      status: "False"
      type: ControlPlaneInitialized
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: Please check controller logs for errors
      observedGeneration: 2
      reason: InternalError
      status: Unknown
      type: ControlPlaneAvailable
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NoWorkers
      status: "True"
      type: WorkersAvailable
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotRollingOut
      status: "False"
      type: RollingOut
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotRemediating
      status: "False"
      type: Remediating
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotScalingDown
      status: "False"
      type: ScalingDown
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotScalingUp
      status: "False"
      type: ScalingUp
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NoReplicas
      status: "True"
      type: ControlPlaneMachinesReady
    - lastTransitionTime: "2025-01-01T00:01:00Z"
      message: |-
        * Machine shop-worker-0:
          * InfrastructureReady: the instance is booting
          * NodeHealthy: Waiting for Cluster control plane to be initialized
      observedGeneration: 2
      reason: NotReady
      status: "False"
      type: WorkerMachinesReady
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NoReplicas
      status: "True"
      type: ControlPlaneMachinesUpToDate
    - lastTransitionTime: "2025-01-01T00:01:00Z"
      message: '* Machine shop-worker-0: Condition UpToDate not yet reported'
      observedGeneration: 2
      reason: UpToDateUnknown
      status: Unknown
      type: WorkerMachinesUpToDate
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotPaused
      status: "False"
      type: Paused
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotDeleting
      status: "False"
      type: Deleting
    controlPlane: {}
    deprecated:
      v1beta1:
        conditions:
        - lastTransitionTime: "2025-01-01T00:00:00Z"
          status: "True"
          type: Ready
        - lastTransitionTime: "2025-01-01T00:00:00Z"
          message: Waiting for the first control plane machine to have its status.nodeRef
            set
          reason: MissingNodeRef
          severity: Info
          status: "False"
          type: ControlPlaneInitialized
        - lastTransitionTime: "2025-01-01T00:00:00Z"
          reason: LoadBalancerReady
          status: "True"
          type: InfrastructureReady
    initialization:
      infrastructureProvisioned: true
    observedGeneration: 2
    phase: Provisioned
    workers:
      desiredReplicas: 1
      replicas: 1
      versions:
      - replicas: 1
        version: v1.34.0
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: Machine
  metadata:
    creationTimestamp: "2026-12-25T14:08:08Z"
    finalizers:
    - machine.cluster.x-k8s.io
    generation: 2
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop-worker-0
    namespace: default
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      name: shop
      uid: c3d49e50-5b59-4fe2-8eba-bf1362cb1373
    resourceVersion: "412"
    uid: 8e85dfd3-6f8c-4d93-8ea3-f1701a9c5ce4
  spec:
    bootstrap:
      dataSecretName: shop-worker-0-bootstrap
    clusterName: shop
    deletion:
      nodeDeletionTimeoutSeconds: 10
    infrastructureRef:
      apiGroup: infrastructure.cluster.x-k8s.io
      kind: LinodeMachine
      name: shop-worker-0
    providerID: linode://127387
    version: v1.34.0
  status:
    addresses:
    - address: 203.0.113.119
      type: ExternalIP
    - address: 2001:db8:f19b:0:f03c:91ff:1:f19b
      type: ExternalIP
    - address: 192.168.128.85
      type: InternalIP
    conditions:
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotReady
      status: "False"
      type: Available
    - lastTransitionTime: "2025-01-01T00:01:28Z"
      message: '* NodeHealthy: Waiting for Cluster control plane to be initialized'
      observedGeneration: 2
      reason: ReadyUnknown
      status: Unknown
      type: Ready
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: DataSecretProvided
      status: "True"
      type: BootstrapConfigReady
    - lastTransitionTime: "2025-01-01T00:01:28Z"
      message: ""
      observedGeneration: 2
      reason: LinodeMachineReady
      status: "True"
      type: InfrastructureReady
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: Waiting for Cluster control plane to be initialized
      observedGeneration: 2
      reason: InspectionFailed
      status: Unknown
      type: NodeHealthy
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: Waiting for Cluster control plane to be initialized
      observedGeneration: 2
      reason: InspectionFailed
      status: Unknown
      type: NodeReady
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotUpdating
      status: "False"
      type: Updating
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotPaused
      status: "False"
      type: Paused
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotDeleting
      status: "False"
      type: Deleting
    deprecated:
      v1beta1:
        conditions:
        - lastTransitionTime: "2025-01-01T00:01:28Z"
          status: "True"
          type: Ready
        - lastTransitionTime: "2025-01-01T00:01:28Z"
          reason: LinodeMachineReady
          status: "True"
          type: InfrastructureReady
        - lastTransitionTime: "2025-01-01T00:01:28Z"
          status: "True"
          type: NodeHealthy
    initialization:
      infrastructureProvisioned: true
    lastUpdated: "2025-01-01T00:01:28Z"
    nodeInfo:
      architecture: ""
      bootID: ""
      containerRuntimeVersion: ""
      kernelVersion: ""
      kubeProxyVersion: ""
      kubeletVersion: ""
      machineID: ""
      operatingSystem: ""
      osImage: ""
      systemUUID: ""
    nodeRef:
      name: shop-worker-0
    observedGeneration: 2
    phase: Running
- apiVersion: cluster.x-k8s.io/v1beta2
  kind: Machine
  metadata:
    creationTimestamp: "2026-12-25T14:08:09Z"
    finalizers:
    - machine.cluster.x-k8s.io
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop-worker-1
    namespace: default
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      name: shop
      uid: c3d49e50-5b59-4fe2-8eba-bf1362cb1373
    resourceVersion: "426"
    uid: c79ebd52-636a-4384-9420-8ed6de8afcfe
  spec:
    bootstrap:
      dataSecretName: shop-worker-1-bootstrap
    clusterName: shop
    deletion:
      nodeDeletionTimeoutSeconds: 10
    infrastructureRef:
      apiGroup: infrastructure.cluster.x-k8s.io
      kind: LinodeMachine
      name: shop-worker-1
    version: v1.34.0
  status:
    conditions:
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: ""
      observedGeneration: 1
      reason: NotReady
      status: "False"
      type: Available
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: |-
        * InfrastructureReady: the LinodeFirewall default/nodes is not ready
        * NodeHealthy: Waiting for Cluster control plane to be initialized
      observedGeneration: 1
      reason: NotReady
      status: "False"
      type: Ready
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: ""
      observedGeneration: 1
      reason: DataSecretProvided
      status: "True"
      type: BootstrapConfigReady
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: the LinodeFirewall default/nodes is not ready
      observedGeneration: 1
      reason: LinodeFirewallNotYetAvailable
      status: "False"
      type: InfrastructureReady
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: Waiting for Cluster control plane to be initialized
      observedGeneration: 1
      reason: InspectionFailed
      status: Unknown
      type: NodeHealthy
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: Waiting for Cluster control plane to be initialized
      observedGeneration: 1
      reason: InspectionFailed
      status: Unknown
      type: NodeReady
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: ""
      observedGeneration: 1
      reason: NotUpdating
      status: "False"
      type: Updating
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: ""
      observedGeneration: 1
      reason: NotPaused
      status: "False"
      type: Paused
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: ""
      observedGeneration: 1
      reason: NotDeleting
      status: "False"
      type: Deleting
    deprecated:
      v1beta1:
        conditions:
        - lastTransitionTime: "2025-01-01T00:12:00Z"
          message: 0 of 2 completed
          reason: LinodeFirewallNotYetAvailable
          status: "False"
          type: Ready
        - lastTransitionTime: "2025-01-01T00:12:00Z"
          message: the LinodeFirewall default/nodes is not ready
          reason: LinodeFirewallNotYetAvailable
          status: "False"
          type: InfrastructureReady
        - lastTransitionTime: "2025-01-01T00:12:00Z"
          reason: WaitingForNodeRef
          severity: Info
          status: "False"
          type: NodeHealthy
    lastUpdated: "2025-01-01T00:12:00Z"
    observedGeneration: 1
    phase: Pending
- apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
  kind: LinodeCluster
  metadata:
    annotations:
      linode.infrastructure.cluster.x-k8s.io/created-ports: "6443"
    creationTimestamp: "2026-12-25T14:08:07Z"
    finalizers:
    - linodecluster.infrastructure.cluster.x-k8s.io
    generation: 3
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop
    namespace: default
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      name: shop
      uid: c3d49e50-5b59-4fe2-8eba-bf1362cb1373
    resourceVersion: "384"
    uid: f48cd7ae-3d29-4e75-b03e-3e76714b4e3d
  spec:
    controlPlaneEndpoint:
      host: 203.0.113.118
      port: 6443
    credentialsRef:
      name: shop-credentials
    network:
      apiserverNodeBalancerConfigID: 127386
      enableVPCBackends: false
      loadBalancerType: NodeBalancer
      nodeBalancerID: 127385
    region: us-ord
  status:
    conditions:
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 3
      reason: NotPaused
      status: "False"
      type: Paused
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 3
      reason: Available
      status: "True"
      type: CredentialsReady
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 3
      reason: LoadBalancerReady
      status: "True"
      type: LoadBalancerReady
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 3
      reason: LoadBalancerReady
      status: "True"
      type: Ready
    initialization:
      provisioned: true
    ready: true
- apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
  kind: LinodeFirewall
  metadata:
    creationTimestamp: "2026-12-25T14:08:03Z"
    finalizers:
    - linodefirewall.infrastructure.cluster.x-k8s.io
    generation: 2
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: nodes
    namespace: default
    ownerReferences:
    - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      blockOwnerDeletion: false
      controller: true
      kind: LinodeCluster
      name: shop
      uid: f48cd7ae-3d29-4e75-b03e-3e76714b4e3d
    resourceVersion: "413"
    uid: 7ffed791-7a65-43e1-808a-0583ce72995e
  spec:
    enabled: true
    firewallID: 127384
    inboundPolicy: ACCEPT
    outboundPolicy: ACCEPT
  status:
    conditions:
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotPaused
      status: "False"
      type: Paused
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: Available
      status: "True"
      type: CredentialsReady
    - lastTransitionTime: "2025-01-01T00:10:00Z"
      message: 'the firewall 127384 does not exist: remove spec.firewallID to have
        a new one created'
      observedGeneration: 2
      reason: NotFound
      status: "False"
      type: Ready
    ready: false
- apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
  kind: LinodeMachine
  metadata:
    creationTimestamp: "2026-12-25T14:08:08Z"
    finalizers:
    - linodemachine.infrastructure.cluster.x-k8s.io
    generation: 2
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop-worker-0
    namespace: default
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta2
      blockOwnerDeletion: true
      controller: true
      kind: Machine
      name: shop-worker-0
      uid: 8e85dfd3-6f8c-4d93-8ea3-f1701a9c5ce4
    resourceVersion: "407"
    uid: 7f2ebb4f-a0f7-4e79-b811-3170e5294e29
  spec:
    firewallRef:
      name: nodes
    interfaceGeneration: legacy_config
    providerID: linode://127387
    region: us-ord
    type: g6-standard-2
  status:
    addresses:
    - address: 203.0.113.119
      type: ExternalIP
    - address: 2001:db8:f19b:0:f03c:91ff:1:f19b
      type: ExternalIP
    - address: 192.168.128.85
      type: InternalIP
    cloudinitMetadataSupport: true
    conditions:
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: NotPaused
      status: "False"
      type: Paused
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: BootstrapDataSecretReady
      status: "True"
      type: PreflightBootstrapDataSecretReady
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: Available
      status: "True"
      type: CredentialsReady
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: LinodeFirewallReady
      status: "True"
      type: PreflightLinodeFirewallReady
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: LinodeMetadataSupportConfigured
      status: "True"
      type: PreflightMetadataSupportConfigured
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: LinodeMachinePreflightCreated
      status: "True"
      type: PreflightCreated
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: LinodeMachinePreflightConfigured
      status: "True"
      type: PreflightConfigured
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: LinodeMachinePreflightBootTriggered
      status: "True"
      type: PreflightBootTriggered
    - lastTransitionTime: "2025-01-01T00:00:00Z"
      message: ""
      observedGeneration: 2
      reason: LinodeMachinePreflightReady
      status: "True"
      type: PreflightReady
    - lastTransitionTime: "2025-01-01T00:01:28Z"
      message: ""
      observedGeneration: 2
      reason: LinodeMachineReady
      status: "True"
      type: Ready
    credentialsRef:
      name: shop-credentials
    firewallID: 127384
    initialization:
      provisioned: true
    instanceState: running
    ready: true
- apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
  kind: LinodeMachine
  metadata:
    creationTimestamp: "2026-12-25T14:08:09Z"
    finalizers:
    - linodemachine.infrastructure.cluster.x-k8s.io
    generation: 1
    labels:
      cluster.x-k8s.io/cluster-name: shop
    name: shop-worker-1
    namespace: default
    ownerReferences:
    - apiVersion: cluster.x-k8s.io/v1beta2
      blockOwnerDeletion: true
      controller: true
      kind: Machine
      name: shop-worker-1
      uid: c79ebd52-636a-4384-9420-8ed6de8afcfe
    resourceVersion: "425"
    uid: 979c064a-bd77-478b-83bf-fa4c74589d88
  spec:
    firewallRef:
      name: nodes
    interfaceGeneration: legacy_config
    region: us-ord
    type: g6-standard-2
  status:
    conditions:
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: ""
      observedGeneration: 1
      reason: NotPaused
      status: "False"
      type: Paused
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: ""
      observedGeneration: 1
      reason: BootstrapDataSecretReady
      status: "True"
      type: PreflightBootstrapDataSecretReady
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: ""
      observedGeneration: 1
      reason: Available
      status: "True"
      type: CredentialsReady
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: the LinodeFirewall default/nodes is not ready
      observedGeneration: 1
      reason: LinodeFirewallNotYetAvailable
      status: "False"
      type: PreflightLinodeFirewallReady
    - lastTransitionTime: "2025-01-01T00:12:00Z"
      message: the LinodeFirewall default/nodes is not ready
      observedGeneration: 1
      reason: LinodeFirewallNotYetAvailable
      status: "False"
      type: Ready
    credentialsRef:
      name: shop-credentials
    ready: false
kind: List
metadata:
  resourceVersion: ""
