Feature: Clusters from a ClusterClass

  Scenario: A changed variable makes a new machine template, though templates are immutable
    Given I apply the template "../../templates/stackit/cluster-template-topology.yaml" with:
      | CLUSTER_NAME                       | demo                   |
      | NAMESPACE                          | team                   |
      | KUBERNETES_VERSION                 | v1.34.1                |
      | STACKIT_SERVICE_ACCOUNT_KEY        | ${SERVICE_ACCOUNT_KEY} |
      | STACKIT_PROJECT_ID                 | ${PROJECT_ID}          |
      | STACKIT_NETWORK_ID                 | ${NETWORK_ID}          |
      | STACKIT_IMAGE_ID                   | ${IMAGE_ID}            |
    And within 5 minutes Cluster "team/demo" is ready
    When I apply the template "../../templates/stackit/cluster-template-topology.yaml" with:
      | CLUSTER_NAME                       | demo                   |
      | NAMESPACE                          | team                   |
      | KUBERNETES_VERSION                 | v1.34.1                |
      | STACKIT_SERVICE_ACCOUNT_KEY        | ${SERVICE_ACCOUNT_KEY} |
      | STACKIT_PROJECT_ID                 | ${PROJECT_ID}          |
      | STACKIT_NETWORK_ID                 | ${NETWORK_ID}          |
      | STACKIT_IMAGE_ID                   | ${IMAGE_ID}            |
      | STACKIT_CONTROL_PLANE_MACHINE_TYPE | c2i.4                  |
    Then Cluster "team/demo" has condition TopologyReconciled=True
    And within 5 minutes the cloud has no servers satisfying "self.machineType == 'c2i.2'"
    And the cloud has 1 server satisfying "self.machineType == 'c2i.4'"
    And patching StackitMachineTemplate "team/stackit-kubeadm" is refused with "make a new template":
      """
      metadata: {annotations: {topology.cluster.x-k8s.io/dry-run: ""}}
      spec: {template: {spec: {machineType: c2i.4}}}
      """

  Scenario: Cluster API's webhooks guard a class and its clusters
    Given I apply the template "../../templates/linode/clusterclass-linode-kubeadm.yaml"
    Then ClusterClass "linode-kubeadm" has condition VariablesReady=True
    And applying this is refused with "required variable":
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec: {topology: {classRef: {name: linode-kubeadm}, version: v1.34.1}}
      """
    When I apply the template "../../templates/linode/cluster-template-topology.yaml" with:
      | CLUSTER_NAME       | demo               |
      | KUBERNETES_VERSION | v1.34.1            |
      | LINODE_TOKEN       | ${CLOUD_TOKEN}     |
      | LINODE_REGION      | us-ord             |
      | LINODE_IMAGE       | linode/ubuntu22.04 |
    Then deleting ClusterClass "linode-kubeadm" is refused with "used by Cluster"
    And patching ClusterClass "linode-kubeadm" is refused with "cannot be deleted because it is used":
      """
      spec: {workers: null, patches: null}
      """

  Scenario: A class that a ClusterStack delivers yields a cluster
    Given the release source publishes "linode-ferrol-1-34-v1" with:
      """
      templates:
        class.yaml: |
          {{- $name := printf "%s-%s" .Release.Name .Chart.Version }}
          apiVersion: cluster.x-k8s.io/v1beta2
          kind: ClusterClass
          metadata: {name: {{ $name }}}
          spec:
            infrastructure:
              templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeClusterTemplate, name: {{ $name }}}
            controlPlane:
              templateRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta2, kind: KubeadmControlPlaneTemplate, name: {{ $name }}}
              machineInfrastructure:
                templateRef: {apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2, kind: LinodeMachineTemplate, name: {{ $name }}}
          ---
          apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
          kind: LinodeClusterTemplate
          metadata: {name: {{ $name }}}
          spec: {template: {spec: {region: us-ord}}}
          ---
          apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
          kind: LinodeMachineTemplate
          metadata: {name: {{ $name }}}
          spec: {template: {spec: {region: us-ord, type: g6-standard-2}}}
          ---
          apiVersion: controlplane.cluster.x-k8s.io/v1beta2
          kind: KubeadmControlPlaneTemplate
          metadata: {name: {{ $name }}}
          spec: {template: {spec: {kubeadmConfigSpec: {format: cloud-config}}}}
      """
    And a ClusterStack "ferrol" with:
      """
      spec: {provider: linode, kubernetesVersion: "1.34"}
      """
    When Cluster "demo" uses the class "linode-ferrol-1-34-v1"
    Then within 10 minutes Cluster "demo" is ready
    And cluster "demo" has 1 node
    And the endpoint of cluster "demo" is the address of its load balancer
    When I delete Cluster "demo"
    Then within 10 minutes Cluster "demo" is gone
    And nothing is left in the cloud
    When I delete ClusterStack "ferrol"
    Then KubeadmControlPlaneTemplate "linode-ferrol-1-34-v1" is gone
