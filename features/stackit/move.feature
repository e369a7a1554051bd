Feature: Moving a STACKIT cluster

  Scenario: A move writes nothing to the cloud, and the cluster stays manageable
    Given a ready STACKIT cluster "demo" with a bastion
    And I add 2 control plane machines to cluster "demo"
    And within 2 minutes StackitMachine "demo-cp-1" is ready
    And I remember "self.status.bastion.serverID" of StackitCluster "demo" as "bastion"
    And I clear the call log
    When I move cluster "demo"
    Then StackitCluster "demo" is ready
    And StackitMachine "demo-cp-0" is ready
    And StackitCluster "demo" satisfies "self.status.bastion.serverID == '${bastion}' && size(self.status.failureDomains) == 4"
    And the cloud has received no writes
    When I delete Machine "demo-cp-0"
    Then within 1 minute Machine "demo-cp-0" is gone
    And the cloud has 1 load balancer target satisfying "self.displayName == 'demo-cp-1'"
    When I delete Cluster "demo"
    Then within 3 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A server that is still being made is adopted
    Given a ready STACKIT cluster "demo"
    And I add 1 worker machine to cluster "demo"
    When I move cluster "demo"
    Then within 2 minutes StackitMachine "demo-worker-0" is ready
    And the cloud has received 1 "create server" call

  Scenario: A cache that has missed the pause does not let the move destroy anything
    Given a ready STACKIT cluster "demo"
    And the operator's cache of Cluster lags by 1 minute
    And I clear the call log
    When I pause Cluster "demo"
    And I delete StackitCluster "demo"
    Then for 2 minutes the cloud has received no writes
    When I unpause Cluster "demo"
    Then within 2 minutes StackitCluster "demo" is gone
