Feature: Deleting a Linode cluster

  Scenario: Machines go first, then the NodeBalancer
    Given a ready Linode cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And I add 1 worker machine to cluster "demo"
    When I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And the cloud has received in order:
      | delete server        |
      | delete load balancer |
    And nothing is left in the cloud

  Scenario Outline: A LinodeCluster deleted early waits for its <role> machine, and says so
    Given a ready Linode cluster "demo"
    And I add 1 <role> machine to cluster "demo"
    When I delete LinodeCluster "demo"
    Then for 11 minutes LinodeCluster "demo" has condition Ready=False with reason Deleting
    And LinodeCluster "demo" has condition Ready=False with message containing "<machine>"
    And the cloud has received no "delete *" calls
    When I delete Machine "<machine>"
    Then within 10 seconds LinodeCluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | role          | machine       |
      | control plane | demo-cp-0     |
      | worker        | demo-worker-0 |

  Scenario: A failing delete keeps the finalizer, and is retried promptly however old the cluster is
    Given a ready Linode cluster "demo"
    And 21 minutes pass
    And the cloud fails "delete load balancer" with 500 once
    When I delete Cluster "demo"
    Then LinodeCluster "demo" has condition Ready=False with reason DeleteError
    And LinodeCluster "demo" has a Warning event DeleteError
    And within 5 seconds LinodeCluster "demo" is gone
    And nothing is left in the cloud

  Scenario: The finalizer stays until the cloud says that the NodeBalancer is gone
    Given a ready Linode cluster "demo"
    And the cloud takes 15 seconds to delete load balancers
    When I delete Cluster "demo"
    Then for 14 seconds LinodeCluster "demo" has condition Ready=False with reason Deleting
    And within 10 seconds LinodeCluster "demo" is gone

  Scenario: A NodeBalancer whose ID was never stored is found by its tag
    Given the operator crashes after "create load balancer"
    And a Linode cluster "demo"
    Then the cloud has 1 load balancer
    When I delete Cluster "demo"
    And the operator starts
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A create that may have happened is waited for, but not for long
    Given the operator crashes before "create load balancer"
    And a Linode cluster "demo"
    When I delete Cluster "demo"
    And the operator starts
    Then for 1 minute LinodeCluster "demo" has condition Ready=False with message containing "in case it was created"
    And within 2 minutes Cluster "demo" is gone

  Scenario: A NodeBalancer that is already gone holds nothing up
    Given a ready Linode cluster "demo"
    When someone deletes the load balancer in the cloud
    And I delete Cluster "demo"
    Then Cluster "demo" is gone

  Scenario: A LinodeCluster is finalized without its Cluster
    Given a ready Linode cluster "demo"
    And the operator stops
    And I delete Cluster "demo"
    When I patch Cluster "demo" with:
      """
      metadata: {finalizers: null}
      """
    Then Cluster "demo" is gone
    When the operator starts
    Then LinodeCluster "demo" is gone
    And nothing is left in the cloud
