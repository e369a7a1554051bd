# A class of kubeadm clusters on STACKIT, each with its Secret NAME-credentials.
# The patches replace the placeholders in the infrastructure templates.
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: StackitClusterTemplate
metadata:
  name: stackit-kubeadm
spec:
  template:
    spec:
      projectID: 00000000-0000-4000-8000-000000000000
      region: eu01
      credentialsSecretRef:
        name: credentials
      network:
        id: 00000000-0000-4000-8000-000000000000
      apiServerLoadBalancer:
        enabled: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
kind: StackitMachineTemplate
metadata:
  name: stackit-kubeadm
spec:
  template:
    spec:
      imageID: 00000000-0000-4000-8000-000000000000
      machineType: c2i.2
      network:
        id: 00000000-0000-4000-8000-000000000000
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlaneTemplate
metadata:
  name: stackit-kubeadm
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
  name: stackit-kubeadm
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
  name: stackit-kubeadm
spec:
  infrastructure:
    templateRef:
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: StackitClusterTemplate
      name: stackit-kubeadm
  controlPlane:
    templateRef:
      apiVersion: controlplane.cluster.x-k8s.io/v1beta2
      kind: KubeadmControlPlaneTemplate
      name: stackit-kubeadm
    machineInfrastructure:
      templateRef:
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
        kind: StackitMachineTemplate
        name: stackit-kubeadm
  workers:
    machineDeployments:
      - class: worker
        bootstrap:
          templateRef:
            apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
            kind: KubeadmConfigTemplate
            name: stackit-kubeadm
        infrastructure:
          templateRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: StackitMachineTemplate
            name: stackit-kubeadm
  variables:
    - {name: projectID, required: true, schema: {openAPIV3Schema: {type: string}}}
    - {name: region, required: true, schema: {openAPIV3Schema: {type: string}}}
    - {name: networkID, required: true, schema: {openAPIV3Schema: {type: string}}}
    - {name: imageID, required: true, schema: {openAPIV3Schema: {type: string}}}
    - {name: controlPlaneMachineType, required: true, schema: {openAPIV3Schema: {type: string}}}
    - {name: workerMachineType, required: true, schema: {openAPIV3Schema: {type: string}}}
  patches:
    - name: variables
      definitions:
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: StackitClusterTemplate
            matchResources: {infrastructureCluster: true}
          jsonPatches:
            - {op: replace, path: /spec/template/spec/projectID, valueFrom: {variable: projectID}}
            - {op: replace, path: /spec/template/spec/region, valueFrom: {variable: region}}
            - {op: replace, path: /spec/template/spec/network/id, valueFrom: {variable: networkID}}
            - {op: replace, path: /spec/template/spec/credentialsSecretRef/name, valueFrom: {template: "{{ .builtin.cluster.name }}-credentials"}}
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: StackitMachineTemplate
            matchResources: {controlPlane: true, machineDeploymentClass: {names: [worker]}}
          jsonPatches:
            - {op: replace, path: /spec/template/spec/imageID, valueFrom: {variable: imageID}}
            - {op: replace, path: /spec/template/spec/network/id, valueFrom: {variable: networkID}}
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: StackitMachineTemplate
            matchResources: {controlPlane: true}
          jsonPatches:
            - {op: replace, path: /spec/template/spec/machineType, valueFrom: {variable: controlPlaneMachineType}}
        - selector:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: StackitMachineTemplate
            matchResources: {machineDeploymentClass: {names: [worker]}}
          jsonPatches:
            - {op: replace, path: /spec/template/spec/machineType, valueFrom: {variable: workerMachineType}}
