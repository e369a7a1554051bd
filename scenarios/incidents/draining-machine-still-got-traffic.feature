Feature: A control plane machine got traffic all through its drain
  The machine left the load balancer only when its infrastructure machine was
  deleted, which comes after the drain. Until then clients reached an API server
  that was being taken down.

  What must hold: it leaves the load balancer when its Machine is deleted.

  Scenario Outline: The target on <cloud> goes when the Machine's deletion begins
    Given a ready <cloud> cluster "demo"
    And I add 2 control plane machines to cluster "demo"
    And within 5 minutes cluster "demo" has 2 nodes
    And within 1 minute the cloud has 2 load balancer targets
    # The hook stands for a slow drain: the Machine is being deleted, and its infrastructure machine is not yet.
    And I patch Machine "demo-cp-0" with:
      """
      metadata: {annotations: {pre-drain.delete.hook.machine.cluster.x-k8s.io/slow: test}}
      """
    When I delete Machine "demo-cp-0"
    Then within 10 seconds the cloud has 1 load balancer target
    And for 15 minutes the cloud has 1 load balancer target
    And the cloud has 2 servers
    When I patch Machine "demo-cp-0" with:
      """
      metadata: {annotations: {pre-drain.delete.hook.machine.cluster.x-k8s.io/slow: null}}
      """
    Then within 2 minutes Machine "demo-cp-0" is gone
    And the cloud has 1 server

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
