# Written for the tests, in the shape of a kubeadm cluster on Cluster API's v1beta1. Each secret contains "hunter2".
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: shop
  namespace: prod
  uid: 0f0f0f0f-0000-4000-8000-000000000001
  resourceVersion: "4711"
  creationTimestamp: "2026-03-02T09:00:00Z"
  finalizers: [cluster.cluster.x-k8s.io]
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"spec":{"topology":{"variables":[{"name":"registry","value":"hunter2-applied"}]}}}
spec:
  controlPlaneEndpoint: {host: 192.0.2.10, port: 6443}
  controlPlaneRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, name: shop, namespace: prod}
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeCluster, name: shop, namespace: prod}
  topology:
    class: small
    version: v1.31.4
    variables: [{name: registry, value: hunter2-variable}]
status:
  phase: Provisioned
  infrastructureReady: true
  conditions:
    - {type: Ready, status: "True", lastTransitionTime: "2026-03-02T09:05:00Z"}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeCluster
metadata:
  name: shop
  namespace: prod
  finalizers: [linodecluster.infrastructure.cluster.x-k8s.io]
  labels: {cluster.x-k8s.io/cluster-name: shop}
  ownerReferences:
    - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, name: shop, uid: 0f0f0f0f-0000-4000-8000-000000000001, controller: true}
spec:
  region: de-fra-2
  controlPlaneEndpoint: {host: 192.0.2.10, port: 6443}
  credentialsRef: {name: shop-credentials}
  network: {loadBalancerType: NodeBalancer, nodeBalancerID: 1200345, apiserverNodeBalancerConfigID: 1900678, futureField: true}
status:
  ready: true
  conditions:
    - {type: Ready, status: "True", severity: Info, lastTransitionTime: "2026-03-02T09:01:00Z"}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata: {name: shop, namespace: prod}
spec:
  kubeadmConfigSpec:
    files: [{path: /etc/key, content: hunter2-file}]
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
metadata:
  name: shop-x7k2p
  namespace: prod
  finalizers: [machine.cluster.x-k8s.io]
  labels: {cluster.x-k8s.io/cluster-name: shop, cluster.x-k8s.io/control-plane: ""}
  annotations:
    controlplane.cluster.x-k8s.io/kubeadm-cluster-configuration: '{"apiServer":{"extraArgs":{"oidc":"hunter2-kubeadm"}}}'
    pre-terminate.delete.hook.machine.cluster.x-k8s.io/kcp-cleanup: ""
  ownerReferences:
    - {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, name: shop, uid: 0f0f0f0f-0000-4000-8000-000000000002, controller: true}
spec:
  clusterName: shop
  version: v1.31.4
  providerID: linode://70012345
  bootstrap:
    configRef: {apiVersion: bootstrap.cluster.x-k8s.io/v1beta1, kind: KubeadmConfig, name: shop-x7k2p, namespace: prod}
    dataSecretName: shop-x7k2p
  infrastructureRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeMachine, name: shop-x7k2p, namespace: prod}
status:
  phase: Running
  bootstrapReady: true
  infrastructureReady: true
  nodeRef: {apiVersion: v1, kind: Node, name: shop-x7k2p}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachine
metadata:
  name: shop-x7k2p
  namespace: prod
  finalizers: [linodemachine.infrastructure.cluster.x-k8s.io]
  labels: {cluster.x-k8s.io/cluster-name: shop, cluster.x-k8s.io/control-plane: ""}
  ownerReferences:
    - {apiVersion: cluster.x-k8s.io/v1beta1, kind: Machine, name: shop-x7k2p, uid: 0f0f0f0f-0000-4000-8000-000000000003, controller: true}
spec:
  providerID: linode://70012345
  region: de-fra-2
  type: g7-premium-4
  image: private/31337
  rootPass: hunter2-root
  firewallID: 550123
status:
  ready: true
  instanceState: running
  addresses:
    - {type: ExternalIP, address: 192.0.2.21}
    - {type: InternalIP, address: 192.168.140.7}
  conditions:
    - {type: Ready, status: "True", reason: Ready, message: "", lastTransitionTime: "2026-03-02T09:04:00Z"}
    - {type: Audited, status: "False", reason: Refused, message: "tried hunter2-token, then Bearer hunter2-other", lastTransitionTime: "2026-03-02T09:04:00Z"}
---
apiVersion: v1
kind: Secret
metadata:
  name: shop-credentials
  namespace: prod
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"apiToken":"hunter2-older"}}'
data: {apiToken: aHVudGVyMi10b2tlbg==, dnsToken: aHVudGVyMi1kbnM=}
---
apiVersion: v1
kind: Secret
metadata: {name: registry, namespace: prod}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: '{"auths":{"registry.example.com":{"password":"hunter2-registry"}}}'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cloud-init, namespace: prod, labels: {token-id: hunter2-dns}}
data: {user-data: "#cloud-config\npassword: hunter2-init\n"}
---
apiVersion: v1
kind: Pod
metadata: {name: manager, namespace: prod}
spec:
  containers: [{name: manager, env: [{name: LINODE_TOKEN, value: hunter2-env}]}]
