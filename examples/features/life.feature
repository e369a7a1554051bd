Feature: The life of a Puddle cluster

  Scenario: A cluster comes and goes
    Given a ready cluster "demo"
    Then the endpoint of cluster "demo" is the address of its load balancer
    When I delete Cluster "demo"
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A machine waits for its cluster, and gets a Node
    Given the cloud takes 1 hour to create load balancers
    And a Puddle cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    Then for 59 minutes the cloud has no servers
    And within 5 minutes the server "default.demo-cp-0" is up
    And within 1 minute Machine "demo-cp-0" is ready
    And the bill comes to 2 coins
    When I delete Cluster "demo"
    Then within 5 minutes Cluster "demo" is gone
    And the bill comes to 0 coins
