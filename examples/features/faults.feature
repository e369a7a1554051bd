Feature: Faults

  Scenario: A crash just after a create makes no second load balancer
    Given the operator crashes after "create load balancer" and restarts
    And a ready cluster "demo"
    Then the cloud has received 1 "create load balancer" call

  Scenario: An outage delays the cluster and no more
    Given the cloud fails "create load balancer" with 503 for 1 minute
    And a cluster "demo"
    Then for 1 minute PuddleCluster "demo" is not ready
    And within 5 minutes PuddleCluster "demo" is ready

  # Puddle's controller takes a 404 at its word. The invariant needs no code in the fake.
  @known-failure-leak
  Scenario: A wrong 404 leaks the load balancer
    Given a ready cluster "demo"
    And the cloud fails "delete load balancer" with 404 once
    When I delete Cluster "demo"
    Then within 1 minute Cluster "demo" is gone
