Feature: An externally managed cluster

  Background:
    Given a cluster "demo" with:
      """
      metadata: {annotations: {cluster.x-k8s.io/managed-by: ""}}
      """

  @rule-external-untouched
  Scenario: It is not written, on creation or deletion
    Then for 15 minutes InfraCluster "demo" satisfies "!has(self.metadata.finalizers) && !self.?status.?conditions.hasValue()"
    And InfraCluster "demo" is not provisioned
    When I delete Cluster "demo"
    Then within 1 minute Cluster "demo" is gone
    And the cloud has received no writes

  # The contract has the outside manager report the failure domains too. A managed cluster shows which there are, if any.
  @rule-external-machines
  Scenario: Its machines work once its manager has provisioned it
    Given a cluster "managed"
    And within 3 minutes InfraCluster "managed" is provisioned
    And I remember "{?'failureDomains': self.status.?failureDomains}" of InfraCluster "managed" as "domains"
    When I patch InfraCluster "demo" with:
      """
      spec: {controlPlaneEndpoint: {host: api.example.com, port: 6443}}
      status: ${domains}
      """
    And I mark InfraCluster "demo" as provisioned
    And I add 1 worker machine to cluster "demo"
    Then within 3 minutes InfraMachine "demo-worker-0" is provisioned

  @rule-external-for-good
  Scenario: The annotation cannot be removed
    Then patching InfraCluster "demo" is refused with "managed":
      """
      metadata: {annotations: {cluster.x-k8s.io/managed-by: null}}
      """
