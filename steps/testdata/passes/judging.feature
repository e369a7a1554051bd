Feature: What does not fail a scenario

  Scenario: A retained resource is no leak
    Given the toy "a" is told "hold, create retained, release"
    And I delete ToyCluster "a"
    Then the cloud has 1 server

  Scenario: A duplicate that is cleared up is none
    Given the toy "a" is told "hold, create box-1, create box-2, delete box-2"
    Then the cloud has 1 server

  Scenario: A call a second is no hot loop
    Given the toy "a" is told "poll 1s"
    When 6 minutes pass
    Then the cloud has received 361 "list server" calls

  @allow-hot-loop
  Scenario: Time passes even beside a loop without end
    Given the toy "a" is told "spin"
    Then for 30 seconds ToyCluster "a" exists

  @allow-leak @ALLOW-finalizer
  Scenario: A tag waives an invariant
    Given the toy "a" is told "create box"
    And I delete ToyCluster "a"
    Then ToyCluster "a" is gone

  @known-failure
  Scenario: A known failure of the last step
    Then the cloud has 1 server

  @known-failure-leak
  Scenario: A known leak
    Given the toy "a" is told "hold, create box, release"
    And I delete ToyCluster "a"

  Scenario: A pause that the operator cannot see yet binds nobody
    Given the toy "a" is told "hold"
    And the operator's cache of ToyCluster lags by 1 minute
    And the toy "a" is told "create box"
    And 30 seconds pass
    When I pause ToyCluster "a"
    Then for 29 seconds the cloud has no servers
    And within 1 second the cloud has 1 server
