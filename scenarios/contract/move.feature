Feature: clusterctl move

  Background:
    Given a cluster "demo"
    And within 3 minutes InfraCluster "demo" is provisioned
    And I add 1 control plane machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-cp-0" is provisioned
    And 1 minute passes
    And I clear the call log

  @rule-move-discovery
  Scenario: clusterctl can find all that must move
    Then a move of cluster "demo" would leave nothing behind

  @rule-move-spares-cloud @allow-leak
  Scenario: Deleting the paused objects at the source leaves the cloud alone
    When I pause Cluster "demo"
    And I patch InfraMachine "demo-cp-0" with:
      """
      metadata: {annotations: {clusterctl.cluster.x-k8s.io/delete-for-move: ""}}
      """
    And I delete InfraMachine "demo-cp-0"
    And I patch InfraCluster "demo" with:
      """
      metadata: {annotations: {clusterctl.cluster.x-k8s.io/delete-for-move: ""}}
      """
    And I delete InfraCluster "demo"
    Then for 5 minutes the cloud has received no writes

  @rule-move-status
  Scenario: The status comes back as it was
    Given I remember "self.?status.?failureDomains.orValue([])" of InfraCluster "demo" as "domains"
    And I remember "self.?status.?addresses.orValue([])" of InfraMachine "demo-cp-0" as "addresses"
    When I move cluster "demo"
    Then within 1 minute InfraCluster "demo" is provisioned
    And within 1 minute InfraMachine "demo-cp-0" is provisioned
    And within 1 minute InfraCluster "demo" satisfies "dyn(self.?status.?failureDomains.orValue([])) == ${domains}"
    And within 1 minute InfraMachine "demo-cp-0" satisfies "dyn(self.?status.?addresses.orValue([])) == ${addresses}"

  @rule-move-adopts
  Scenario: What is in the cloud is adopted
    Given I remember "self.spec.providerID" of InfraMachine "demo-cp-0" as "id"
    And I remember "self.spec.controlPlaneEndpoint.host" of Cluster "demo" as "host"
    When I move cluster "demo"
    And within 1 minute InfraMachine "demo-cp-0" is provisioned
    Then for 5 minutes the cloud has received no "create *" calls
    And the cloud has received no "delete *" calls
    And InfraMachine "demo-cp-0" satisfies "self.spec.providerID == '${id}'"
    And InfraCluster "demo" satisfies "self.spec.controlPlaneEndpoint.host == '${host}'"

  @rule-move-adopts @needs-load-balancer
  Scenario: The load balancer never loses its target
    Given assuming that the cloud has at least 1 load balancer target
    And from now on the cloud has at least 1 load balancer target
    When I move cluster "demo"
    Then within 1 minute InfraMachine "demo-cp-0" is provisioned
    And 1 minute passes

  @rule-move-manageable
  Scenario: A machine can be replaced afterwards, and the cluster deleted
    When I move cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    Then within 3 minutes InfraMachine "demo-cp-1" is provisioned
    When I delete Machine "demo-cp-0"
    Then within 3 minutes the cloud has 1 server
    When I delete Cluster "demo"
    Then within 3 minutes Cluster "demo" is gone
    # Whether the provider waits for the cloud to finish is for the rule finalizer-last.
    And within 3 minutes nothing is left in the cloud

  # A load balancer may choose its targets by a tag or a label with a UID in it, and a move changes every UID.
  @rule-move-manageable @needs-load-balancer
  Scenario: A control plane machine that is added afterwards joins the load balancer
    Given assuming that the cloud has 1 load balancer target
    When I move cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    Then within 3 minutes InfraMachine "demo-cp-1" is provisioned
    And within 3 minutes the cloud has 2 load balancer targets
