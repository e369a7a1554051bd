Feature: A deletion hook outlived its controller
  Seen with a dump from a public report. A control plane had put a pre-terminate hook on
  its Machine. With that control plane gone, nothing removed the hook, and the cluster's
  deletion waited for ever.

  What must hold: the Machine says what it waits for, the provider leaves its server and
  the load balancer alone meanwhile, and removing the hook is enough to finish.

  Scenario Outline: The cluster on <cloud> waits for the hook, and then goes
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 3 minutes Machine "demo-cp-0" is ready
    And I patch Machine "demo-cp-0" with:
      """
      metadata: {annotations: {pre-terminate.delete.hook.machine.cluster.x-k8s.io/rke2-cleanup: ""}}
      """
    When I delete Cluster "demo"
    Then Machine "demo-cp-0" has condition Deleting=True with reason WaitingForPreTerminateHook
    And for 15 minutes the cloud has 1 server
    And the cloud has 1 load balancer
    When I patch Machine "demo-cp-0" with:
      """
      metadata: {annotations: null}
      """
    Then within 5 minutes Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
