Feature: The delete path needed a namespace that was terminating
  Retold from reports about Gardener. Cleaning up began by creating objects, which
  a terminating namespace refuses. The namespace waited for the cleanup, and the
  cleanup for the namespace.

  What must hold: deleting the whole namespace ends with an empty cloud.

  Scenario Outline: A namespace with a running <cloud> cluster is deleted
    Given a ready <cloud> cluster "team/demo" <extra>
    And I add 1 control plane machine to cluster "team/demo"
    And within 2 minutes Machine "team/demo-cp-0" is ready
    And the cloud fails "delete server" with 503 once
    When I delete Namespace "team"
    And the operator restarts
    Then within 3 minutes Namespace "team" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   | extra          |
      | STACKIT | with a bastion |
      | Linode  |                |
