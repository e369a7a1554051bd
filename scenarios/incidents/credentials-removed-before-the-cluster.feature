Feature: The credentials were removed before the cluster
  Retold from reports about the OpenStack provider. The Secret was deleted first.
  The controllers could no longer sign in, so the cluster could not be deleted and
  its resources stayed.

  What must hold: the Secret is held until the cloud is clean.

  Scenario Outline: The Secret of a <cloud> cluster outlasts a slow deletion
    Given a ready <cloud> cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And the cloud takes 40 seconds to delete load balancers
    When I delete Secret "demo-credentials"
    And the operator restarts
    Then within 2 minutes <machine> "demo-worker-0" is ready
    When I delete Cluster "demo"
    Then within 1 minute the cloud has received 1 "delete load balancer" call
    And for 39 seconds Secret "demo-credentials" is being deleted
    And within 30 seconds Secret "demo-credentials" is gone
    And nothing is left in the cloud
    And Cluster "demo" is gone

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |
