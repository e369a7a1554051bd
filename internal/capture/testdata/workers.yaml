# A MachineDeployment of one worker for the cluster in kubeadm.yaml. Its rolloutAfter is from before its MachineSet was made.
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
metadata:
  name: pool
  namespace: prod
  creationTimestamp: "2026-02-01T09:00:00Z"
  finalizers: [cluster.x-k8s.io/machinedeployment]
  labels: {cluster.x-k8s.io/cluster-name: shop}
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, name: shop}]
spec:
  clusterName: shop
  replicas: 1
  rolloutAfter: "2026-03-01T12:00:00Z"
  machineNamingStrategy: {template: "{{ .cluster.name }}-{{ .random }}"}
  selector:
    matchLabels: {cluster.x-k8s.io/cluster-name: shop, cluster.x-k8s.io/deployment-name: pool, team: payments}
  template:
    metadata:
      labels: {cluster.x-k8s.io/cluster-name: shop, cluster.x-k8s.io/deployment-name: pool, team: payments}
    spec:
      clusterName: shop
      version: v1.31.4
      bootstrap:
        configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: pool}
      infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeMachineTemplate, name: pool}
status: {replicas: 1}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineSet
metadata:
  name: pool-b4n9z
  namespace: prod
  creationTimestamp: "2026-03-01T12:00:05Z"
  finalizers: [cluster.x-k8s.io/machineset]
  labels: {cluster.x-k8s.io/cluster-name: shop, cluster.x-k8s.io/deployment-name: pool, team: payments, machine-template-hash: 2718281-b4n9z}
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineDeployment, name: pool, controller: true}]
spec:
  clusterName: shop
  replicas: 1
  selector:
    matchLabels: {cluster.x-k8s.io/cluster-name: shop, cluster.x-k8s.io/deployment-name: pool, team: payments, machine-template-hash: 2718281-b4n9z}
  template:
    metadata:
      labels: {cluster.x-k8s.io/cluster-name: shop, cluster.x-k8s.io/deployment-name: pool, team: payments, machine-template-hash: 2718281-b4n9z}
    spec:
      clusterName: shop
      version: v1.31.4
      bootstrap:
        configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfigTemplate, name: pool}
      infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeMachineTemplate, name: pool}
status: {replicas: 1}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachineTemplate
metadata: {name: pool, namespace: prod}
spec:
  template:
    spec: {region: de-fra-2, type: g7-premium-4, image: private/31337}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  name: pool-b4n9z-q5
  namespace: prod
  creationTimestamp: "2026-03-01T12:00:06Z"
  finalizers: [machine.cluster.x-k8s.io]
  labels:
    cluster.x-k8s.io/cluster-name: shop
    cluster.x-k8s.io/deployment-name: pool
    cluster.x-k8s.io/set-name: pool-b4n9z
    machine-template-hash: 2718281-b4n9z
    team: payments
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta1, kind: MachineSet, name: pool-b4n9z, controller: true}]
spec:
  clusterName: shop
  version: v1.31.4
  providerID: linode://70012400
  bootstrap: {dataSecretName: pool-b4n9z-q5}
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeMachine, name: pool-b4n9z-q5}
status:
  phase: Running
  bootstrapReady: true
  infrastructureReady: true
  nodeRef: {apiVersion: v1, kind: Node, name: pool-b4n9z-q5}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachine
metadata:
  name: pool-b4n9z-q5
  namespace: prod
  finalizers: [linodemachine.infrastructure.cluster.x-k8s.io]
  labels: {cluster.x-k8s.io/cluster-name: shop}
  ownerReferences: [{apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: pool-b4n9z-q5, controller: true}]
spec: {providerID: "linode://70012400", region: de-fra-2, type: g7-premium-4, image: private/31337}
status:
  ready: true
  instanceState: running
  addresses: [{type: ExternalIP, address: 192.0.2.22}, {type: InternalIP, address: 192.168.140.8}]
  conditions: [{type: Ready, status: "True", reason: Ready}]
