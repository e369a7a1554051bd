Feature: A move changed the UIDs in tags
  Retold from reports about the DigitalOcean provider. Resources were tagged with
  the cluster's UID, which a move changes. All looked well until the next rollout,
  when the new machines did not match the load balancer and the old ones left it.

  What must hold: after a move, a machine can be replaced and the cluster deleted.

  Scenario Outline: The control plane of a moved <cloud> cluster is replaced
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 2 minutes Machine "demo-cp-0" is ready
    And from now on the cloud has received 1 "create load balancer" call
    When I move cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    Then within 2 minutes Machine "demo-cp-1" is ready
    And the cloud has 2 load balancer targets
    When I remember "self.status.addresses.filter(a, a.type == 'InternalIP')[0].address" of Machine "demo-cp-1" as "new"
    And I delete Machine "demo-cp-0"
    Then within 1 minute Machine "demo-cp-0" is gone
    And the cloud has 1 server
    And the cloud has 1 load balancer target
    And the cloud has 1 load balancer target satisfying "self.<field>.split(':')[0] == '${new}'"
    When I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   | field   |
      | STACKIT | ip      |
      | Linode  | address |
