Feature: Pause, on every cloud

  Scenario Outline: A cluster that is paused from the start makes nothing
    Given the operator stops
    And a <cloud> cluster "demo"
    And I pause Cluster "demo"
    When the operator starts
    Then <cluster> "demo" has condition Paused=True
    And for 30 minutes the cloud has received no "*" calls
    When I unpause Cluster "demo"
    Then <cluster> "demo" has condition Paused=False
    And within 1 minute <cluster> "demo" is ready

    Examples:
      | cloud   | cluster        |
      | STACKIT | StackitCluster |
      | Linode  | LinodeCluster  |

  Scenario Outline: A paused cluster holds its machines and its deletion
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 5 minutes Machine "demo-cp-0" is ready
    When I pause Cluster "demo"
    And I clear the call log
    And I delete <machine> "demo-cp-0"
    And I delete Cluster "demo"
    Then <machine> "demo-cp-0" has condition Paused=True
    And for 30 minutes the cloud has received no writes
    When I unpause Cluster "demo"
    Then within 10 minutes Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |

  Scenario Outline: The pause annotation holds one cluster and not its neighbour
    Given a ready <cloud> cluster "held"
    And a ready <cloud> cluster "free"
    When I pause <cluster> "held"
    And I delete Cluster "held"
    And I delete Cluster "free"
    Then within 5 minutes Cluster "free" is gone
    And for 30 minutes the cloud has 1 load balancer for Cluster "held"
    When I unpause <cluster> "held"
    Then within 5 minutes Cluster "held" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   | cluster        |
      | STACKIT | StackitCluster |
      | Linode  | LinodeCluster  |

  Scenario Outline: A pause that falls into the deletion of a server only delays it
    Given a ready <cloud> cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And within 2 minutes cluster "demo" has 1 node
    And the cloud takes 0 seconds to delete servers
    And the cloud holds "delete server" for 1 second
    When I delete Cluster "demo"
    And I pause Cluster "demo"
    And 5 minutes pass
    And I unpause Cluster "demo"
    Then within 15 minutes Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
