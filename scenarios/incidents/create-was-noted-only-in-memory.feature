Feature: A create was noted only in memory
  While the status could not be written, the controller created a server and kept that
  in memory. After a crash it saw no server in the list, and let the machine go.

  What must hold: no create is sent before a note of it is stored.

  Scenario Outline: No status can be written on <cloud>, and then the operator crashes
    Given a ready <cloud> cluster "demo"
    And the API server fails status writes to <machine> with 500
    And the cloud hides new servers for 1 minute
    And the operator crashes after "create server"
    And I add 1 worker machine to cluster "demo"
    And within 5 minutes the operator is not running
    When the API server recovers
    And I delete Machine "demo-worker-0"
    And the operator starts
    Then within 10 minutes Machine "demo-worker-0" is gone
    And 10 minutes pass
    And the cloud has no servers

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |
