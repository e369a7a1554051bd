Feature: The manager as a process of its own
  Only the scenario about waiting needs the operator to poll, so in the others the cloud takes no time.

  Scenario: A pause holds a deletion
    Given the cloud takes 0 seconds to create load balancers
    And the cloud takes 0 seconds to delete load balancers
    And a ready cluster "demo"
    When I pause Cluster "demo"
    And I clear the call log
    And I delete Cluster "demo"
    Then for 1 minute the cloud has received no writes
    When I unpause Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: New credentials take effect at once
    Given the cloud takes 0 seconds to create load balancers
    And a cluster "demo" with revoked credentials
    Then for 1 minute the cloud has no load balancers
    When I give cluster "demo" new credentials
    Then the cloud has 1 load balancer

  Scenario: The cluster waits for its endpoint
    Given the cloud takes 45 seconds to create load balancers
    And a cluster "demo"
    Then for 44 seconds Cluster "demo" satisfies "!has(self.spec.controlPlaneEndpoint)"
    And within 1 minute the endpoint of cluster "demo" is the address of its load balancer
    And the cloud has received 1 "create load balancer" call
    And the operator is quiet for 1 minute

  Scenario: A kill leaks nothing, and the server goes before the load balancer
    Given the cloud takes 0 seconds to create load balancers
    And the cloud takes 0 seconds to create servers
    And the cloud takes 0 seconds to delete load balancers
    And the cloud takes 0 seconds to delete servers
    And a ready cluster "demo"
    And the operator crashes after "create server"
    And I add 1 control plane machine to cluster "demo"
    Then the operator is not running
    And the cloud has 1 server for Machine "demo-cp-0"
    When I delete Cluster "demo"
    And the operator starts
    Then within 5 minutes Cluster "demo" is gone
    And the cloud has received in order:
      | delete server        |
      | delete load balancer |
    And nothing is left in the cloud

  @stackit
  Scenario: New cloud-init replaces the bastion
    Given the cloud takes 0 seconds to create load balancers
    And the cloud takes 0 seconds to create servers
    And the cloud takes 0 seconds to delete servers
    And a ready cluster "demo" with a bastion
    And I clear the call log
    When I patch ConfigMap "demo-cloud-init" with:
      """
      data: {user-data: "#cloud-config\npackages: [jq]\n"}
      """
    Then within 2 minutes the cloud has received in order:
      | delete server |
      | create server |
    And within 2 minutes StackitCluster "demo" is ready
    And the cloud has 1 server
