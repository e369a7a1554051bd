Feature: What Cluster API does in a map's order, or names at random

  Scenario: Three MachineDeployments of a class are made, given new templates and deleted
    Given I apply the template "../../../templates/linode/cluster-template-topology.yaml" with:
      | CLUSTER_NAME       | demo               |
      | KUBERNETES_VERSION | v1.34.1            |
      | LINODE_TOKEN       | ${CLOUD_TOKEN}     |
      | LINODE_REGION      | us-ord             |
      | LINODE_IMAGE       | linode/ubuntu22.04 |
    And within 5 minutes Cluster "demo" is ready
    When I patch Cluster "demo" with:
      """
      spec:
        topology:
          workers:
            machineDeployments:
              - {class: worker, name: a, replicas: 0}
              - {class: worker, name: b, replicas: 0}
              - {class: worker, name: c, replicas: 0}
      """
    And I patch KubeadmConfigTemplate "linode-kubeadm" with:
      """
      spec: {template: {spec: {preKubeadmCommands: [date]}}}
      """
    And I patch Cluster "demo" with:
      """
      metadata: {labels: {touched: "yes"}}
      """
    Then there are at least 4 KubeadmConfigTemplate objects matching:
      """
      spec: {template: {spec: {preKubeadmCommands: [date]}}}
      """
    When I delete Cluster "demo"
    Then within 5 minutes Cluster "demo" is gone
