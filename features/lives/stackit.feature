@life
Feature: The life of a STACKIT cluster
  Plain scenarios with no fault, for `seatrial explore` to add its own to.

  Scenario: A cluster with no machines comes and goes
    Given a ready STACKIT cluster "demo"
    Then the endpoint of cluster "demo" is the address of its load balancer
    When I delete Cluster "demo"
    Then within 5 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A cluster with a bastion comes and goes
    Given a ready STACKIT cluster "demo" with a bastion
    When I delete Cluster "demo"
    Then within 10 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A cluster with a bastion and a machine comes and goes
    Given a ready STACKIT cluster "demo" with a bastion
    When I add 1 control plane machine to cluster "demo"
    Then within 5 minutes Machine "demo-cp-0" is ready
    And the cloud has 2 servers
    When I delete Cluster "demo"
    Then within 10 minutes Cluster "demo" is gone
    And nothing is left in the cloud
