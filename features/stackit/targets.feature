Feature: Load balancer targets

  Scenario: The targets are the running control plane machines
    Given a ready STACKIT cluster "demo"
    When I add 2 control plane machines to cluster "demo"
    And I add 1 worker machine to cluster "demo"
    Then for 59 seconds the cloud has received no "update load balancer target" calls
    And within 15 seconds StackitMachine "demo-cp-1" is ready
    And I remember "self.status.addresses[0].address" of StackitMachine "demo-cp-1" as "ip"
    And the cloud has 2 load balancer targets
    And the cloud has 1 load balancer target matching:
      """
      {displayName: demo-cp-1, ip: "${ip}"}
      """
    And the operator is quiet for 11 minutes
    When I clear the call log
    And I delete Machine "demo-cp-0"
    Then within 1 minute Machine "demo-cp-0" is gone
    And the cloud has 1 load balancer target satisfying "self.displayName == 'demo-cp-1'"
    And the cloud has received in order:
      | update load balancer target |
      | delete server               |

  Scenario: A machine with dots in its name becomes a target
    Given a ready STACKIT cluster "demo.example"
    When I add 1 control plane machine to cluster "demo.example"
    Then within 2 minutes StackitMachine "demo.example-cp-0" is ready
    And the cloud has 1 load balancer target satisfying "self.displayName.startsWith('demo-example-cp-0-')"

  Scenario: A machine that cannot join says so, and joins later
    Given a ready STACKIT cluster "demo"
    And the cloud fails "update load balancer target" with 500
    When I add 1 control plane machine to cluster "demo"
    Then within 2 minutes StackitMachine "demo-cp-0" has condition Ready=False with reason LoadBalancerTargetError
    And StackitMachine "demo-cp-0" has condition InstanceReady=True
    When the cloud recovers
    Then within 1 minute StackitMachine "demo-cp-0" is ready
    And StackitCluster "demo" is ready

  Scenario: A machine waits to join while the StackitCluster is paused
    Given a ready STACKIT cluster "demo"
    And I pause StackitCluster "demo"
    When I add 1 control plane machine to cluster "demo"
    Then within 2 minutes StackitMachine "demo-cp-0" has condition Ready=False with reason WaitingForLoadBalancerTarget
    When I unpause StackitCluster "demo"
    Then StackitMachine "demo-cp-0" is ready

  Rule: With one control plane machine

    Background:
      Given a ready STACKIT cluster "demo"
      And I add 1 control plane machine to cluster "demo"
      And within 2 minutes StackitMachine "demo-cp-0" is ready

    Scenario: The placeholder returns when the last machine goes
      When I delete Machine "demo-cp-0"
      Then within 1 minute Machine "demo-cp-0" is gone
      And the cloud has 1 load balancer target
      And the cloud has 1 load balancer target satisfying "self.displayName == 'capi-bootstrap-placeholder'"

    Scenario: A server is kept while it cannot be taken out of the pool
      Given the cloud fails "update load balancer target" with 500
      When I delete Machine "demo-cp-0"
      Then for 1 minute the cloud has received no "delete server" calls
      And StackitMachine "demo-cp-0" has condition Ready=False with message containing "cannot leave the load balancer"
      When the cloud recovers
      Then within 2 minutes Machine "demo-cp-0" is gone

    Scenario: A vanished server stops being a target
      When someone deletes the server in the cloud
      Then within 10 minutes the cloud has no load balancer targets satisfying "self.displayName == 'demo-cp-0'"

    Scenario: A target that someone removes comes back
      When someone deletes the load balancer target in the cloud
      Then within 10 minutes the cloud has 1 load balancer target satisfying "self.displayName == 'demo-cp-0'"

    Scenario: A lost load balancer does not block a machine's deletion
      Given someone deletes the load balancer in the cloud
      When I delete Machine "demo-cp-0"
      Then within 1 minute Machine "demo-cp-0" is gone
