Feature: The life of a cluster from our own templates

  Scenario Outline: Up, upgraded, moved and deleted: <template>
    When I apply the template "../../templates/<template>.yaml" with:
      | CLUSTER_NAME                | demo                   |
      | KUBERNETES_VERSION          | v1.33.4                |
      | CONTROL_PLANE_MACHINE_COUNT | 3                      |
      | WORKER_MACHINE_COUNT        | 2                      |
      | STACKIT_SERVICE_ACCOUNT_KEY | ${SERVICE_ACCOUNT_KEY} |
      | STACKIT_PROJECT_ID          | ${PROJECT_ID}          |
      | STACKIT_NETWORK_ID          | ${NETWORK_ID}          |
      | STACKIT_IMAGE_ID            | ${IMAGE_ID}            |
      | LINODE_TOKEN                | ${CLOUD_TOKEN}         |
      | LINODE_REGION               | us-ord                 |
      | LINODE_IMAGE                | linode/ubuntu22.04     |
    Then within 30 minutes Cluster "demo" matches:
      """
      status:
        controlPlane: {replicas: 3, availableReplicas: 3}
        workers: {replicas: 2, availableReplicas: 2}
      """
    And Cluster "demo" is ready
    And the endpoint of cluster "demo" is the address of its load balancer
    And the cloud has 5 servers
    And the cloud has 3 load balancer targets
    And cluster "demo" has 5 nodes

    When I apply the template "../../templates/<template>.yaml" with:
      | CLUSTER_NAME                | demo                   |
      | KUBERNETES_VERSION          | v1.34.1                |
      | CONTROL_PLANE_MACHINE_COUNT | 3                      |
      | WORKER_MACHINE_COUNT        | 2                      |
      | STACKIT_SERVICE_ACCOUNT_KEY | ${SERVICE_ACCOUNT_KEY} |
      | STACKIT_PROJECT_ID          | ${PROJECT_ID}          |
      | STACKIT_NETWORK_ID          | ${NETWORK_ID}          |
      | STACKIT_IMAGE_ID            | ${IMAGE_ID}            |
      | LINODE_TOKEN                | ${CLOUD_TOKEN}         |
      | LINODE_REGION               | us-ord                 |
      | LINODE_IMAGE                | linode/ubuntu22.04     |
    Then within 1 hour there are no Machine objects matching:
      """
      spec: {version: v1.33.4}
      """
    And there are 5 Machine objects matching:
      """
      spec: {version: v1.34.1}
      status: {phase: Running}
      """
    And the cloud has 5 servers
    And within 1 minute the cloud has 3 load balancer targets
    And the cloud has received at least 5 "delete server" calls

    When I clear the call log
    And I move cluster "demo"
    Then within 10 minutes Cluster "demo" matches:
      """
      status:
        controlPlane: {replicas: 3, availableReplicas: 3, upToDateReplicas: 3}
        workers: {replicas: 2, availableReplicas: 2, upToDateReplicas: 2}
      """
    And the cloud has received no writes

    When I delete Cluster "demo"
    Then within 30 minutes Cluster "demo" is gone
    And nothing is left in the cloud
    And there are no Machine objects
    And there are no KubeadmConfig objects
    And there are <templates left> <kind> objects
    And there is 1 Secret object

    Examples:
      | template                          | kind                   | templates left |
      | stackit/cluster-template          | StackitMachineTemplate | 0              |
      | linode/cluster-template           | LinodeMachineTemplate  | 0              |
      | stackit/cluster-template-topology | StackitMachineTemplate | 1              |
