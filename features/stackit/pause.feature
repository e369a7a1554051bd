Feature: Objects that the operator leaves alone

  Scenario Outline: Pausing the <kind> stops repairs until it is unpaused
    Given a ready STACKIT cluster "demo" with a bastion
    When I pause <kind> "demo"
    And I clear the call log
    And someone deletes the public IP in the cloud
    Then StackitCluster "demo" has condition Paused=True with reason Paused
    And for 15 minutes the cloud has received no "*" calls
    When I unpause <kind> "demo"
    Then StackitCluster "demo" has condition Paused=False with reason NotPaused
    And the cloud has 1 public IP

    Examples:
      | kind           |
      | Cluster        |
      | StackitCluster |

  Scenario: A pause in the middle of provisioning holds the next step back
    Given a STACKIT cluster "demo" with a bastion
    When I pause Cluster "demo"
    Then for 5 minutes the cloud has no servers
    And StackitCluster "demo" is not ready
    When I unpause Cluster "demo"
    Then within 2 minutes StackitCluster "demo" is ready

  Scenario: A paused Cluster holds the deletion of its StackitCluster
    Given a ready STACKIT cluster "demo"
    And I pause Cluster "demo"
    And I clear the call log
    When I delete StackitCluster "demo"
    Then for 15 minutes the cloud has received no writes
    When I unpause Cluster "demo"
    Then within 1 minute StackitCluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A paused machine keeps its server while its neighbour carries on
    Given a ready STACKIT cluster "demo"
    And I add 2 worker machines to cluster "demo"
    When I pause StackitMachine "demo-worker-0"
    Then StackitMachine "demo-worker-0" has condition Paused=True
    And within 2 minutes StackitMachine "demo-worker-1" is ready
    And StackitMachine "demo-worker-0" is not ready
    When I delete Machine "demo-worker-0"
    Then for 2 minutes the cloud has received no "delete server" calls
    When I unpause StackitMachine "demo-worker-0"
    Then within 1 minute Machine "demo-worker-0" is gone
    And the cloud has 1 server

  Scenario: Pausing the Cluster pauses its machines
    Given a ready STACKIT cluster "demo"
    And I add 1 worker machine to cluster "demo"
    When I pause Cluster "demo"
    Then StackitMachine "demo-worker-0" has condition Paused=True
    And for 2 minutes StackitMachine "demo-worker-0" is not ready
    When I unpause Cluster "demo"
    Then StackitMachine "demo-worker-0" is ready

  Scenario: An externally managed cluster is neither reconciled nor written
    Given a STACKIT cluster "demo" with:
      """
      metadata:
        annotations:
          cluster.x-k8s.io/managed-by: ""
      """
    Then the operator is quiet for 15 minutes
    And the cloud has received no "*" calls
    And StackitCluster "demo" satisfies "!has(self.status) && !has(self.metadata.finalizers)"

  Scenario: Machines work in an externally managed cluster once its manager has provisioned it
    Given a STACKIT cluster "demo" with:
      """
      metadata:
        annotations:
          cluster.x-k8s.io/managed-by: terraform
      """
    And I add 1 control plane machine to cluster "demo"
    When I patch StackitCluster "demo" with:
      """
      spec:
        controlPlaneEndpoint: {host: api.example.com, port: 6443}
      status:
        initialization: {provisioned: true}
      """
    Then within 2 minutes StackitMachine "demo-cp-0" is ready
    And the cloud has no load balancers

  Scenario: A StackitCluster without an owner is left alone
    Given a STACKIT cluster "demo" with no credentials
    And I give cluster "demo" new credentials
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
      kind: StackitCluster
      metadata:
        name: orphan
        labels: {cluster.x-k8s.io/cluster-name: demo}
      spec:
        projectID: ${PROJECT_ID}
        region: eu01
        credentialsSecretRef: {name: demo-credentials}
        network: {id: "${NETWORK_ID}"}
        apiServerLoadBalancer: {enabled: true}
      """
    Then for 1 minute the cloud has 1 load balancer
    And StackitCluster "orphan" satisfies "!has(self.status) && !has(self.metadata.finalizers)"

  Scenario: A watch filter confines the operator to labelled objects
    Given the operator runs with the watch filter "blue"
    And a STACKIT cluster "demo"
    Then for 1 minute the cloud has received no "*" calls
    When I patch StackitCluster "demo" with:
      """
      metadata:
        labels:
          cluster.x-k8s.io/watch-filter: blue
      """
    Then within 1 minute StackitCluster "demo" is ready
