Feature: An OpenShift cluster with no cloud could not be upgraded
  The operator reported a platform that it had no use on as a failure, and a
  degraded operator blocks the upgrade of the whole cluster.

  What must hold: having nothing to do is not a failure.

  Scenario: The platform None
    Given an OpenShift cluster "demo" on "None" with no infrastructure cluster
    Then ClusterOperator "cluster-api" has condition Upgradeable=True
    And ClusterOperator "cluster-api" has condition Degraded=False
    And ClusterOperator "cluster-api" has condition Available=True
    And there are no Cluster objects
