Feature: Pause, on every cloud

  Scenario Outline: A cluster that is paused from the start makes nothing on <cloud>
    Given the operator stops
    And a <cloud> cluster "demo"
    And I pause Cluster "demo"
    When the operator starts
    Then <kind> "demo" has condition Paused=True
    And for 30 minutes the cloud has received no "*" calls
    When I unpause Cluster "demo"
    Then <kind> "demo" has condition Paused=False
    And within 1 minute <kind> "demo" is ready

    Examples:
      | cloud   | kind           |
      | STACKIT | StackitCluster |
