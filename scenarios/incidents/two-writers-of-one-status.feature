Feature: Two writers of one status kept waking each other
  Retold from reports about OpenShift's Cluster API operator. Two controllers wrote
  the same status, each undoing a little of the other's work. Every write woke the
  other one, on a cluster where nothing was happening.

  What must hold: a steady state writes nothing.

  Scenario Outline: Another controller adds a condition to a <cluster>
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 2 minutes Machine "demo-cp-0" is ready
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/<version>
      kind: <cluster>
      metadata: {name: demo}
      status:
        conditions:
          - {type: Audited, status: "True", reason: Passed, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
      """
    And the operator restarts
    Then the operator is quiet for 21 minutes
    And <cluster> "demo" has condition Audited=True
    And <cluster> "demo" is ready

    Examples:
      | cloud   | cluster        | version  |
      | STACKIT | StackitCluster | v1alpha1 |
      | Linode  | LinodeCluster  | v1alpha2 |
