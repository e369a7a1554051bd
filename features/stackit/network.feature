Feature: The network, and how failures are retried

  Scenario: A missing network is reported, and found once it exists
    Given a STACKIT cluster "demo" with:
      """
      spec:
        network: {id: AAAAAAAA-3333-4333-8333-333333333333}
      """
    Then StackitCluster "demo" has condition NetworkReady=False with reason NetworkNotFound
    And StackitCluster "demo" has condition CredentialsReady=True
    And the cloud has received no writes
    When someone creates a network "late" in the cloud with:
      """
      id: aaaaaaaa-3333-4333-8333-333333333333
      ipv4: {prefixes: [10.1.0.0/29, 10.2.0.0/16]}
      """
    Then within 2 minutes StackitCluster "demo" is ready
    And the cloud has 1 load balancer target matching:
      """
      displayName: capi-bootstrap-placeholder
      ip: 10.2.0.10
      """

  Scenario: An outage is not reported as a missing network
    Given the cloud fails "get network" with 500 once
    And a STACKIT cluster "demo"
    Then StackitCluster "demo" has condition NetworkReady=False with reason NetworkError
    And within 5 seconds StackitCluster "demo" has condition NetworkReady=True with reason Available

  Scenario Outline: A lasting <status> is retried ever more slowly, but at least every 5 minutes
    Given the cloud fails "get network" with <status>
    And a STACKIT cluster "demo"
    When 30 minutes pass
    Then the cloud has received at most <most> "get network" calls
    And the cloud has received 1 "create token" call
    When the cloud recovers
    Then within 5 minutes StackitCluster "demo" has condition NetworkReady=True

    Examples:
      | status | most |
      | 503    | 14   |
      | 400    | 11   |

  Scenario: Error text that changes on each attempt does not rewrite the status
    Given the cloud fails "create load balancer" with 500 saying "request ${ATTEMPT} failed"
    And a STACKIT cluster "demo"
    And I remember "self.metadata.resourceVersion" of StackitCluster "demo" as "version"
    When 2 minutes pass
    Then the cloud has received at least 4 "create load balancer" calls
    And StackitCluster "demo" has condition Ready=False with message containing "request 1 failed"
    And StackitCluster "demo" satisfies "self.metadata.resourceVersion == '${version}'"
