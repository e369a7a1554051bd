# A class of kubeadm clusters on Linode, each with its Secret NAME-credentials.
# The patches replace the placeholders in the infrastructure templates.
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeClusterTemplate
metadata:
  name: linode-kubeadm
spec:
  template:
    spec:
      region: us-ord
      credentialsRef:
        name: credentials
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
kind: LinodeMachineTemplate
metadata:
  name: linode-kubeadm
spec:
  template:
    spec:
      region: us-ord
      image: linode/ubuntu22.04
      type: g6-standard-2
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata:
  name: linode-kubeadm
spec:
  template:
    spec:
      kubeadmConfigSpec:
        clusterConfiguration:
          controllerManager:
            extraArgs:
              - {name: cloud-provider, value: external}
        initConfiguration:
          nodeRegistration:
            kubeletExtraArgs:
              - {name: cloud-provider, value: external}
        joinConfiguration:
          nodeRegistration:
            kubeletExtraArgs:
              - {name: cloud-provider, value: external}
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: linode-kubeadm
spec:
  template:
    spec:
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
            - {name: cloud-provider, value: external}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: ClusterClass
metadata:
  name: linode-kubeadm
spec:
  infrastructure:
    templateRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeClusterTemplate
      name: linode-kubeadm
  controlPlane:
    templateRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlaneTemplate
      name: linode-kubeadm
    machineInfrastructure:
      templateRef:
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
        kind: LinodeMachineTemplate
        name: linode-kubeadm
  workers:
    machineDeployments:
      - class: worker
        bootstrap:
          templateRef:
            apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
            kind: KubeadmConfigTemplate
            name: linode-kubeadm
        infrastructure:
          templateRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
            kind: LinodeMachineTemplate
            name: linode-kubeadm
  variables:
    - {name: region, required: true, schema: {openAPIV3Schema: {type: string}}}
    - {name: image, required: true, schema: {openAPIV3Schema: {type: string}}}
    - {name: controlPlaneMachineType, required: true, schema: {openAPIV3Schema: {type: string}}}
    - {name: workerMachineType, required: true, schema: {openAPIV3Schema: {type: string}}}
  patches:
    - name: variables
      definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
            kind: LinodeClusterTemplate
            matchResources: {infrastructureCluster: true}
          jsonPatches:
            - {op: replace, path: /spec/template/spec/region, valueFrom: {variable: region}}
            - {op: replace, path: /spec/template/spec/credentialsRef/name, valueFrom: {template: "{{ .builtin.cluster.name }}-credentials"}}
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
            kind: LinodeMachineTemplate
            matchResources: {controlPlane: true, machineDeploymentClass: {names: [worker]}}
          jsonPatches:
            - {op: replace, path: /spec/template/spec/region, valueFrom: {variable: region}}
            - {op: replace, path: /spec/template/spec/image, valueFrom: {variable: image}}
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
            kind: LinodeMachineTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: replace, path: /spec/template/spec/type, valueFrom: {variable: controlPlaneMachineType}}
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
            kind: LinodeMachineTemplate
            matchResources: {machineDeploymentClass: {names: [worker]}}
          jsonPatches:
            - {op: replace, path: /spec/template/spec/type, valueFrom: {variable: workerMachineType}}
