Feature: A known failure and an assumption excuse only a claim that is honestly false

  Background:
    Given the toy "a" is told "hold, report waiting"

  Scenario: raedy looks like a slip for ready
    But assuming that ToyCluster "a" has condition Raedy=False

  Scenario: ToyCluster "b" has never existed
    But assuming that the cloud has 1 server for ToyCluster "b"

  Scenario: ToyCluster "aa" never existed, but ToyCluster "a" did
    But assuming that ToyCluster "aa" exists

  Scenario: the invariant "leak" is broken
    Given the toy "a" is told "create box, release"
    And I delete ToyCluster "a"
    And assuming that the cloud has 2 servers

  @known-failure
  Scenario: the invariant "leak" is broken
    Given the toy "a" is told "create box, release"
    And I delete ToyCluster "a"
    Then the cloud has 2 servers

  @known-failure-duplicate
  Scenario: the invariant "leak" is broken
    Given the toy "a" is told "create box-1, create box-2"
    And the toy "b" is told "hold, create crate, release"
    And I delete ToyCluster "b"

  @known-failure
  Scenario: this is not the failure that @known-failure expects: check the name
    But within 5 minutes ToyCluster "b" is gone

  @known-failure
  Scenario: this is not the failure that @known-failure expects: the step could not be done
    But someone deletes the server in the cloud

  @known-failure
  Scenario: this fault never fired
    But the cloud fails "delete server" with 500
    And the cloud has 1 server
