Feature: A load balancer deleted in the console left the cluster deleting for ever
  Retold from reports about the Oracle and GCP providers. Someone had removed the
  load balancer by hand. The cluster's deletion took each 404 for a failure, and
  tried again without end.

  What must hold: not found means done.

  Scenario Outline: It is gone from <cloud> before the cluster and its machine are deleted
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 2 minutes Machine "demo-cp-0" is ready
    When someone deletes the load balancer in the cloud
    And I delete Cluster "demo"
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |

  Scenario Outline: It goes from <cloud> between two tries to delete it
    Given a ready <cloud> cluster "demo"
    And the cloud fails "delete load balancer" with 500
    And I delete Cluster "demo"
    When someone deletes the load balancer in the cloud
    Then within 10 seconds Cluster "demo" is gone

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
