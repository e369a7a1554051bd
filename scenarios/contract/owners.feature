Feature: Owners and finalizers

  # Cluster API puts an owner back unless the Cluster is paused. With no label either, the operator cannot know of that pause.
  @rule-owner-wait
  Scenario: A cluster with no owner is left alone
    Given the operator stops
    And a cluster "demo"
    And I pause Cluster "demo"
    And I patch InfraCluster "demo" with:
      """
      metadata: {ownerReferences: null, labels: null}
      """
    When the operator starts
    Then for 1 minute the cloud has received no writes
    When I unpause Cluster "demo"
    Then within 3 minutes InfraCluster "demo" is provisioned

  @rule-owner-wait
  Scenario: So is a machine
    Given a cluster "demo"
    And within 3 minutes InfraCluster "demo" is provisioned
    And the operator stops
    And I add 1 worker machine to cluster "demo"
    And I pause Machine "demo-worker-0"
    And I patch InfraMachine "demo-worker-0" with:
      """
      metadata: {ownerReferences: null}
      """
    When the operator starts
    Then for 1 minute the cloud has received no "create server" calls
    When I unpause Machine "demo-worker-0"
    Then within 3 minutes the cloud has 1 server

  @rule-machine-waits @needs-load-balancer
  Scenario: No server is made before the cluster is provisioned
    Given the operator stops
    And a cluster "demo"
    And the cloud fails "create load balancer" with 500
    And I add 1 worker machine to cluster "demo"
    When the operator starts
    And I wait at most 1 minute until the cloud has received at least 1 "create load balancer" call
    And assuming that the cloud has received at least 1 "create load balancer" call
    Then for 20 seconds the cloud has received no "create server" calls
    When the cloud recovers
    Then within 3 minutes the cloud has 1 server

  # The invariant "finalizer" is the judge.
  @rule-finalizer-first
  Scenario: A finalizer is stored before anything is made
    Given a cluster "demo"
    And within 3 minutes InfraCluster "demo" is provisioned
    And I add 1 control plane machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-cp-0" is provisioned
    Then InfraCluster "demo" satisfies "size(self.metadata.finalizers) > 0"
    And InfraMachine "demo-cp-0" satisfies "size(self.metadata.finalizers) > 0"

  @rule-finalizer-last
  Scenario: Objects stay while the cloud refuses to delete, and then leave nothing
    Given a cluster "demo"
    And within 3 minutes InfraCluster "demo" is provisioned
    And I add 1 worker machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-worker-0" is provisioned
    When the cloud fails "delete *" with 500
    And I clear the call log
    And I delete Machine "demo-worker-0"
    # A provider may first shut the server down, and wait for that.
    And I wait at most 2 minutes until the cloud has received at least 1 "delete *" call
    Then for 20 seconds InfraMachine "demo-worker-0" exists
    When the cloud recovers
    Then within 3 minutes Machine "demo-worker-0" is gone
    When the cloud fails "delete *" with 500
    And I delete Cluster "demo"
    Then for 20 seconds InfraCluster "demo" exists
    When the cloud recovers
    # A provider that has been waiting for a control plane all this time may be at controller-runtime's longest back-off.
    Then within 20 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  @rule-delete-unprovisioned
  Scenario: A machine can be deleted before its cluster is provisioned
    Given the cloud fails "create *" with 500
    And a cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And within 1 minute the cloud has received at least 1 "create *" call
    When I delete Machine "demo-worker-0"
    Then within 1 minute Machine "demo-worker-0" is gone

  @rule-delete-ownerless @allow-leak @allow-foreign
  Scenario: An object with no owner can be deleted
    Given a cluster "demo"
    And within 3 minutes InfraCluster "demo" is provisioned
    And I add 1 control plane machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-cp-0" is provisioned
    And I pause Cluster "demo"
    And I patch InfraMachine "demo-cp-0" with:
      """
      metadata: {ownerReferences: null, labels: null}
      """
    And I patch InfraCluster "demo" with:
      """
      metadata: {ownerReferences: null, labels: null}
      """
    When I delete InfraMachine "demo-cp-0"
    And I delete InfraCluster "demo"
    Then within 1 minute InfraMachine "demo-cp-0" is gone
    And within 1 minute InfraCluster "demo" is gone

  @rule-delete-missing
  Scenario: A server that is already gone blocks no deletion
    Given a cluster "demo"
    And within 3 minutes InfraCluster "demo" is provisioned
    And I add 1 control plane machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-cp-0" is provisioned
    And the operator stops
    And someone deletes the server for Machine "demo-cp-0" in the cloud
    When I delete Cluster "demo"
    And the operator starts
    Then within 3 minutes Cluster "demo" is gone

  @rule-delete-missing @needs-load-balancer
  Scenario: Nor does a load balancer that has gone with it
    Given a cluster "demo"
    And within 3 minutes InfraCluster "demo" is provisioned
    And assuming that the cloud has at least 1 load balancer
    And I add 1 control plane machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-cp-0" is provisioned
    And the operator stops
    And someone deletes the server for Machine "demo-cp-0" in the cloud
    And someone deletes the load balancer in the cloud
    When I delete Cluster "demo"
    And the operator starts
    Then within 3 minutes Cluster "demo" is gone

  @rule-finalizer-restored
  Scenario: Stripped finalizers and owners come back
    Given a cluster "demo"
    And within 3 minutes InfraCluster "demo" is provisioned
    And I add 1 control plane machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-cp-0" is provisioned
    And I pause Cluster "demo"
    And I patch InfraCluster "demo" with:
      """
      metadata: {finalizers: null, ownerReferences: null}
      """
    And I patch InfraMachine "demo-cp-0" with:
      """
      metadata: {finalizers: null, ownerReferences: null}
      """
    When I unpause Cluster "demo"
    # Cluster API would otherwise look at the Machine only at its next resync.
    And I patch Machine "demo-cp-0" with:
      """
      metadata: {annotations: {note: look again}}
      """
    Then within 1 minute InfraCluster "demo" satisfies "size(self.metadata.finalizers) > 0 && size(self.metadata.ownerReferences) > 0"
    And within 1 minute InfraMachine "demo-cp-0" satisfies "size(self.metadata.finalizers) > 0 && size(self.metadata.ownerReferences) > 0"
