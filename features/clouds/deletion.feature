Feature: Delete ordering, on every cloud

  Scenario Outline: Servers go before the load balancer, whatever is deleted first
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And within 5 minutes there are 2 Machine objects matching:
      """
      status: {phase: Running}
      """
    When I delete <cluster> "demo"
    Then <cluster> "demo" has condition Ready=False with reason Deleting
    And for 10 minutes the cloud has 1 load balancer
    When I delete Cluster "demo"
    Then within 10 minutes Cluster "demo" is gone
    And the cloud has received in order:
      | delete server        |
      | delete load balancer |
    And nothing is left in the cloud

    Examples:
      | cloud   | cluster        |
      | STACKIT | StackitCluster |
      | Linode  | LinodeCluster  |

  Scenario Outline: A failing delete keeps the finalizer
    Given a ready <cloud> cluster "demo"
    And the cloud fails "delete load balancer" with 500
    When I delete Cluster "demo"
    Then for 30 minutes <cluster> "demo" is being deleted
    And <cluster> "demo" is not ready
    When the cloud recovers
    Then within 10 minutes Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   | cluster        |
      | STACKIT | StackitCluster |
      | Linode  | LinodeCluster  |

  Scenario Outline: A crash between creating and recording leaks nothing
    Given the operator crashes after "create load balancer"
    And a <cloud> cluster "demo"
    Then the cloud has 1 load balancer
    When I delete Cluster "demo"
    And the operator starts
    Then within 10 minutes Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |

  Scenario Outline: A Machine removed by force still loses its target and its server on <cloud>
    Given a ready <cloud> cluster "demo"
    And I add 2 control plane machines to cluster "demo"
    And within 2 minutes the cloud has 2 load balancer targets
    And I pause Machine "demo-cp-0"
    And I delete Machine "demo-cp-0"
    When I patch Machine "demo-cp-0" with:
      """
      metadata: {finalizers: null}
      """
    Then Machine "demo-cp-0" is gone
    And the cloud has 1 load balancer target
    And within 1 minute the cloud has 1 server

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
