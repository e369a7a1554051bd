Feature: A restore from a backup emptied the load balancer
  A backup tool brings objects back with no owner references and no status. The
  controller found no control plane among machines that had no owners, and took
  every API server out of the pool.

  What must hold: a running control plane machine keeps its target, and the restore writes nothing to the cloud.

  Scenario Outline: The pool on <cloud> is left alone while owners are missing
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 5 minutes Machine "demo-cp-0" is ready
    And I pause Cluster "demo"
    And I pause Machine "demo-cp-0"
    And I clear the call log
    And from now on the cloud has received no writes
    When I restore cluster "demo" from a backup
    And I unpause Cluster "demo"
    Then for 11 minutes InfraMachine "demo-cp-0" satisfies "!has(self.metadata.ownerReferences)"
    And InfraCluster "demo" is ready
    When I unpause Machine "demo-cp-0"
    Then within 1 minute InfraMachine "demo-cp-0" is ready

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
