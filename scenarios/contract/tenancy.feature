Feature: Tenancy

  @rule-own-credentials
  Scenario: Each cluster uses its own credentials
    Given a cluster "refused" with revoked credentials
    And a cluster "demo"
    Then within 3 minutes InfraCluster "demo" is provisioned
    And for 1 minute InfraCluster "refused" is not provisioned
    When I add 1 worker machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-worker-0" is provisioned
    And the cloud revokes the credentials of cluster "demo"
    And I add 1 worker machine to cluster "demo"
    Then for 1 minute the cloud has 1 server

  @rule-watch-filter
  Scenario: A watch filter confines the operator
    Given the operator runs with the watch filter "blue"
    And a cluster "demo"
    Then the operator is quiet for 15 minutes
    And InfraCluster "demo" satisfies "!has(self.metadata.finalizers)"
    When I patch Cluster "demo" with:
      """
      metadata: {labels: {cluster.x-k8s.io/watch-filter: blue}}
      """
    And I patch InfraCluster "demo" with:
      """
      metadata: {labels: {cluster.x-k8s.io/watch-filter: blue}}
      """
    Then within 3 minutes InfraCluster "demo" is provisioned
