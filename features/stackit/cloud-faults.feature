Feature: A slow or crowded cloud

  Scenario Outline: A new <resource> that reads miss is made once
    Given the cloud hides new <resource>s for 1 minute
    And a STACKIT cluster "demo" with a bastion
    Then within 4 minutes StackitCluster "demo" is ready
    And the cloud has received 1 "create <resource>" call

    Examples:
      | resource       |
      | load balancer  |
      | security group |
      | server         |
      | public IP      |

  Scenario Outline: One <resource> remains when the reply is lost and reads lag
    Given the cloud hides new <resource>s for 1 minute
    And the cloud loses the reply to "create <resource>"
    And a STACKIT cluster "demo" with a bastion
    Then within 5 minutes StackitCluster "demo" is ready
    And within 30 seconds the cloud has 1 <resource>

    Examples:
      | resource       |
      | load balancer  |
      | security group |
      | server         |
      | public IP      |

  Scenario: A twin is removed when reads lag for longer than the operator waits
    Given a ready STACKIT cluster "demo"
    And the cloud hides new servers for 4 minutes
    And the cloud loses the reply to "create server"
    When I add 1 worker machine to cluster "demo"
    Then within 4 minutes the cloud has 2 servers
    And within 15 minutes the cloud has 1 server
    And StackitMachine "demo-worker-0" is ready

  Scenario: A machine gets one server although both the cache and the cloud lag
    Given a ready STACKIT cluster "demo"
    And the operator's cache of StackitMachine lags by 30 seconds
    And the cloud hides new servers for 1 minute
    When I add 1 worker machine to cluster "demo"
    Then within 3 minutes StackitMachine "demo-worker-0" is ready
    And the cloud has received 1 "create server" call

  Scenario Outline: A server that no read shows yet is not left behind when <mishap>
    Given a ready STACKIT cluster "demo"
    And the cloud hides new servers for 1 minute
    And <mishap>
    And I add 1 worker machine to cluster "demo"
    When I delete Machine "demo-worker-0"
    Then within 4 minutes Machine "demo-worker-0" is gone
    And the cloud has no servers

    Examples:
      | mishap                                                  |
      | the cloud loses the reply to "create server"            |
      | the operator crashes after "create server" and restarts |

  Scenario: A call that hangs is given up, and its result adopted
    Given the cloud holds "create load balancer" for 1 hour
    And a STACKIT cluster "demo"
    Then within 31 seconds StackitCluster "demo" has condition Ready=False with message containing "timed out"
    And within 10 seconds StackitCluster "demo" is ready
    And the cloud has received 1 "create load balancer" call

  Scenario: Retry-After is honoured, even when the object changes
    Given the cloud allows 3 calls per 10 minutes
    And a STACKIT cluster "demo"
    And StackitCluster "demo" has condition Ready=False with message containing "429"
    And I clear the call log
    When I patch StackitCluster "demo" with:
      """
      spec: {additionalLabels: {team: red}}
      """
    Then for 9 minutes the cloud has received no "*" calls
    When the cloud recovers
    Then within 2 minutes StackitCluster "demo" is ready

  Scenario Outline: A spent quota of <resource>s is reported as such
    Given the cloud has a quota of 1 <resource>
    And a ready STACKIT cluster "first" with a bastion
    When a STACKIT cluster "second" with a bastion
    Then within 1 minute StackitCluster "second" has condition Ready=False with reason <reason>
    And StackitCluster "second" has condition CredentialsReady=True
    When the cloud recovers
    Then within 5 minutes StackitCluster "second" is ready

    Examples:
      | resource      | reason            |
      | load balancer | LoadBalancerError |
      | server        | BastionError      |
