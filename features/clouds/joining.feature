Feature: A server can run without becoming a Node

  Scenario Outline: A Node on <cloud> stays out until it is let in
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And I add 1 worker machine to cluster "demo"
    When the node of Machine "demo-worker-0" does not join
    Then within 3 minutes InfraMachine "demo-worker-0" is ready
    And within 1 minute cluster "demo" has 1 node
    And for 15 minutes Machine "demo-worker-0" satisfies "self.status.phase == 'Provisioned' && !has(self.status.nodeRef)"
    When the node of Machine "demo-worker-0" joins
    Then cluster "demo" has 2 nodes
    And Machine "demo-worker-0" is ready

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
