Feature: Not found, just after a create
  Retold from reports about the AWS provider. The first read of a new resource came
  back 404, because reads trail writes. The controller believed it, dropped the ID,
  and never found the resource again.

  What must hold: fresh resources may lag, and one remains in the end.

  Scenario Outline: Reads on <cloud> miss the new load balancer, and then the new server
    Given the cloud hides new load balancers for 90 seconds
    And the cloud hides new servers for 90 seconds
    When a <cloud> cluster "demo"
    And the operator restarts
    Then within 3 minutes <cluster> "demo" is ready
    When I add 1 worker machine to cluster "demo"
    And the operator restarts
    Then within 4 minutes <machine> "demo-worker-0" is ready
    And the cloud has received 1 "create load balancer" call
    And the cloud has received 1 "create server" call
    When I delete Cluster "demo"
    Then within 2 minutes nothing is left in the cloud

    Examples:
      | cloud   | cluster        | machine        |
      | STACKIT | StackitCluster | StackitMachine |
      | Linode  | LinodeCluster  | LinodeMachine  |

  Scenario Outline: The reply that had the ID is lost as well, on <cloud>
    Given a ready <cloud> cluster "demo"
    And the cloud hides new servers for 30 seconds
    And the cloud loses the reply to "create server"
    When I add 1 worker machine to cluster "demo"
    Then within 3 minutes <machine> "demo-worker-0" is ready
    And within 30 seconds the cloud has 1 server

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |
