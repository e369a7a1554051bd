Feature: A toy that never tries anything twice

  Scenario: It makes a server
    Given I apply "toy.yaml"
    Then the cloud has 1 server
    And the cloud has received 1 "create server" call

  Scenario: It polls
    Given the toy "a" is told "poll 1m"
    Then within 1 second the cloud has received 1 "list server" call
    When 10 minutes pass
    Then the cloud has no servers

  Scenario: It fails as it is
    Given the toy "a" is told "rest"
    Then the cloud has 1 server

  Scenario: It is stopped halfway
    Given a STACKIT cluster "demo"
    Then StackitCluster "demo" is not ready
    When I pause Cluster "demo"

  @allow-finalizer
  Scenario: It keeps one of two
    Given the toy "a" is told "create retained-1"
    And from now on the cloud has at most 1 server
    When the toy "a" is told "persist, delete retained-1, create retained-2"
    Then the cloud has 1 server

  @allow-finalizer
  Scenario: It claims what a trial cannot keep
    Given the toy "a" is told "rest"
    And from now on ToyCluster "a" exists
    And from now on the operator is running
    And from now on the cloud has received at most 1 "create server" call
    When the toy "a" is told "create retained"
    Then the cloud has 1 server

  Scenario: It counts on little time passing
    Given the toy "a" is told "rest"
    And a STACKIT cluster "demo"
    And from now on StackitCluster "demo" is not ready
    When 1 second passes

  Scenario: It does not apply
    Given the toy "a" is told "rest"
    And assuming that the cloud has 1 server

  Scenario: It gives the operator no work
    Then the cloud has no servers
