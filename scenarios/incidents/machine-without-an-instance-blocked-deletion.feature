Feature: A machine without an instance blocked the load balancer's deletion
  Retold from reports about the Linode provider. Taking the control plane out of the
  load balancer failed on a machine that had never got an instance, so the load
  balancer, and with it the cluster, could not be deleted.

  What must hold: such a machine is skipped.

  Scenario Outline: One of two control plane machines is refused a server on <cloud>
    Given a ready <cloud> cluster "demo"
    And the cloud fails "create server" for Machine "demo-cp-0" with 400
    When I add 2 control plane machines to cluster "demo"
    Then within 2 minutes <machine> "demo-cp-1" is ready
    And the cloud has 1 server
    And the cloud has 1 load balancer target
    And <cluster> "demo" is ready
    When I delete <cluster> "demo"
    And I delete Cluster "demo"
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   | cluster        | machine        |
      | STACKIT | StackitCluster | StackitMachine |
      | Linode  | LinodeCluster  | LinodeMachine  |
