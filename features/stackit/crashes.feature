Feature: Crashes and lost replies

  Scenario Outline: One of everything remains when <mishap>
    Given <mishap>
    And a STACKIT cluster "demo" with a bastion
    Then within 3 minutes StackitCluster "demo" is ready
    And the cloud has received 1 "create load balancer" call
    And the cloud has received 1 "create security group" call
    And the cloud has received 1 "create server" call
    And the cloud has received 1 "create public IP" call
    And the cloud has 1 security group rule
    And the operator is quiet for 11 minutes

    Examples:
      | mishap                                                         |
      | the operator crashes after "create load balancer" and restarts |
      | the operator crashes after "create server" and restarts        |
      | the operator crashes after "create public IP" and restarts     |
      | the cloud loses the reply to "create security group"           |
      | the cloud loses the reply to "create security group rule"      |
      | the cloud loses the reply to "attach public IP"                |

  Scenario: A create that a crash forestalled is sent once its result is overdue
    Given the operator crashes before "create load balancer" and restarts
    And a STACKIT cluster "demo"
    Then for 179 seconds the cloud has no load balancers
    And within 20 seconds the cloud has 1 load balancer

  Scenario Outline: A cluster deleted after a crash that followed "<call>" leaks nothing
    Given the operator crashes after "<call>"
    And a STACKIT cluster "demo" with a bastion
    And 30 seconds pass
    When I delete Cluster "demo"
    And the operator starts
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | call                  |
      | create security group |
      | create server         |
      | create public IP      |

  Scenario: A bastion disabled after a crash leaks nothing
    Given the operator crashes after "create server"
    And a STACKIT cluster "demo" with a bastion
    And 30 seconds pass
    When I patch StackitCluster "demo" with:
      """
      spec:
        bastion: {enabled: false}
      """
    And the operator starts
    Then within 1 minute StackitCluster "demo" is ready
    And the cloud has no servers
    And the cloud has no security groups

  Scenario: Deletion waits out a create whose fate is unknown
    Given the operator crashes before "create load balancer"
    And a STACKIT cluster "demo"
    When I delete Cluster "demo"
    And the operator starts
    Then for 2 minutes StackitCluster "demo" has condition Ready=False with message containing "whether the last request"
    And within 2 minutes Cluster "demo" is gone

  Scenario Outline: A machine gets one server when <mishap>
    Given a ready STACKIT cluster "demo"
    And <mishap>
    When I add 1 worker machine to cluster "demo"
    Then within 2 minutes StackitMachine "demo-worker-0" is ready
    And the cloud has received 1 "create server" call

    Examples:
      | mishap                                                  |
      | the operator crashes after "create server" and restarts |
      | the cloud loses the reply to "create server"            |

  Scenario: A machine deleted before its server was recorded leaks nothing
    Given a ready STACKIT cluster "demo"
    And the operator crashes after "create server"
    And I add 1 worker machine to cluster "demo"
    When I delete Machine "demo-worker-0"
    And the operator starts
    Then within 1 minute Machine "demo-worker-0" is gone
    And the cloud has no servers

  Scenario: A restart, with the status lost as in a move, writes nothing to the cloud
    Given a ready STACKIT cluster "demo" with a bastion
    And I add 1 control plane machine to cluster "demo"
    And within 2 minutes StackitMachine "demo-cp-0" is ready
    And the operator stops
    And I patch StackitCluster "demo" with:
      """
      status: {ready: false, conditions: null, apiServerLoadBalancerID: null, apiServerTargets: null, bastion: null}
      """
    And I patch StackitMachine "demo-cp-0" with:
      """
      status: {ready: false, conditions: null, instanceID: null, instanceState: null, addresses: null}
      """
    And I pause StackitMachine "demo-cp-0"
    And I clear the call log
    When the operator starts
    Then StackitCluster "demo" is ready
    When I unpause StackitMachine "demo-cp-0"
    Then StackitMachine "demo-cp-0" is ready
    And the cloud has received no writes
