Feature: A long trace

  # So many polls are more than a trace keeps in memory.
  Scenario: Steps look back at what has gone to the archive
    Given the toy "a" is told "hold, log hello, announce one, announce one, create box, delete box"
    And the toy "a" is told "poll 10s"
    When 36 hours pass
    Then the operator has logged "hello"
    And ToyCluster "a" has a Warning event Told
    And there is 1 Event object matching:
      """
      count: 2
      """
    And the cloud has received at least 12960 "list server" calls
    And the cloud has received in order:
      | create server |
      | delete server |
      | list server   |
    And nothing is left in the cloud
