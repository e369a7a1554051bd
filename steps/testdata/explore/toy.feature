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
