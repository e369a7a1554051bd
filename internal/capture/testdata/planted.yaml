# Both clouds' kinds and Cluster API's, with PLANTED wherever a person or a tool can write free text.
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: shop
  generateName: PLANTED
  labels: {team: PLANTED, cluster.x-k8s.io/watch-filter: PLANTED, topology.cluster.x-k8s.io/owned: PLANTED}
  annotations:
    example.com/note: PLANTED
    cluster.x-k8s.io/note: PLANTED
    cluster.x-k8s.io/paused: PLANTED
    cluster.x-k8s.io/managed-by: PLANTED
    gardener.cloud/operation: PLANTED
    machine.openshift.io/join: PLANTED
  managedFields: [{manager: PLANTED}]
spec:
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LinodeCluster, name: shop}
  topology: {classRef: {name: small}, version: v1.34.0, variables: [{name: join, value: PLANTED}]}
status:
  conditions: [{type: Available, status: "False", reason: NotAvailable, message: PLANTED}]
  failureDomains: [{name: a, attributes: {note: PLANTED}}]
  deprecated: {v1beta1: {failureMessage: PLANTED}}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata: {name: pool}
spec:
  clusterName: shop
  machineNaming: {template: PLANTED}
  selector:
    matchLabels: {team: PLANTED}
    matchExpressions: [{key: tier, operator: NotIn, values: [PLANTED]}]
  template:
    metadata: {labels: {team: PLANTED, other: PLANTED}, annotations: {cluster.x-k8s.io/note: PLANTED}}
    spec:
      clusterName: shop
      bootstrap: {dataSecretName: pool}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LinodeMachineTemplate, name: pool}
status: {selector: PLANTED}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  name: shop-0
  labels: {cluster.x-k8s.io/deployment-name: PLANTED, node-role.kubernetes.io/worker: PLANTED}
  annotations:
    pre-drain.delete.hook.machine.cluster.x-k8s.io/backup: PLANTED
    cluster.x-k8s.io/delete-machine: PLANTED
    cluster.x-k8s.io/cloned-from-name: PLANTED
    controlplane.cluster.x-k8s.io/rke2-server-configuration: PLANTED
spec:
  clusterName: shop
  bootstrap: {dataSecretName: shop-0}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LinodeMachine, name: shop-0}
  taints: [{key: dedicated, value: PLANTED, effect: NoSchedule, propagation: Always}]
status:
  nodeInfo: {machineID: PLANTED}
  conditions: [{type: BootstrapConfigReady, status: "False", reason: NotReady, message: PLANTED}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeCluster
metadata: {name: shop, labels: {cluster.x-k8s.io/cluster-name: shop}}
spec: {region: us-ord, futureField: PLANTED, credentialsRef: {name: token}, vpcRef: {name: shop, fieldPath: PLANTED, uid: PLANTED}}
status:
  failureMessage: PLANTED
  conditions: [{type: Ready, status: "False", reason: CreateError, message: PLANTED}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachine
metadata: {name: shop-0, labels: {cluster.x-k8s.io/cluster-name: shop}}
spec:
  providerID: linode://4711
  region: us-ord
  type: g6-standard-2
  rootPass: PLANTED
  authorizedKeys: [PLANTED]
  authorizedUsers: [PLANTED]
  tags: [PLANTED]
  group: PLANTED
  osDisk: {size: 20Gi, label: PLANTED}
  dataDisks: {sdc: {size: 10Gi, label: PLANTED}}
  interfaces: [{purpose: vlan, label: PLANTED}]
status: {instanceState: running, tags: [PLANTED]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachineTemplate
metadata: {name: pool}
spec:
  template:
    spec: {region: us-ord, type: g6-standard-2, rootPass: PLANTED, tags: [PLANTED], linodeInterfaces: [{vlan: {vlan_label: PLANTED}}]}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeVPC
metadata: {name: shop}
spec: {region: us-ord, vpcID: 12, description: PLANTED}
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeFirewall
metadata: {name: shop}
spec:
  firewallID: 13
  inboundRules: [{label: PLANTED, description: PLANTED, action: ACCEPT, protocol: TCP, ports: "22", addresses: {ipv4: [192.0.2.0/24]}}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: StackitCluster
metadata: {name: depot, labels: {cluster.x-k8s.io/cluster-name: depot}}
spec:
  projectID: 11111111-1111-4111-8111-111111111111
  region: eu01
  network: {id: 22222222-2222-4222-8222-222222222222}
  credentialsSecretRef: {name: token}
  apiServerLoadBalancer: {enabled: true}
  additionalLabels: {owner: PLANTED}
status:
  bastion: {cloudInitHash: PLANTED}
  conditions: [{type: Ready, status: "False", reason: CloudError, message: PLANTED}]
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: StackitMachine
metadata: {name: depot-0, labels: {cluster.x-k8s.io/cluster-name: depot}}
spec:
  providerID: stackit://33333333-3333-4333-8333-333333333333
  imageID: 44444444-4444-4444-8444-444444444444
  machineType: c2i.2
  network: {id: 22222222-2222-4222-8222-222222222222}
  additionalLabels: {owner: PLANTED}
---
apiVersion: v1
kind: Secret
metadata: {name: token, labels: {id: PLANTED}, annotations: {note: PLANTED}}
type: PLANTED
stringData: {apiToken: PLANTED}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {user-data: PLANTED}
binaryData: {blob: PLANTED}
---
apiVersion: v1
kind: Event
metadata: {name: shop.1}
message: PLANTED
