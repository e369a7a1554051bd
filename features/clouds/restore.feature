Feature: A restore from a backup, on every cloud

  Scenario Outline: A restore writes nothing to <cloud>, and the cluster stays manageable
    Given a ready <cloud> cluster "demo" <extra>
    And I add 2 control plane machines to cluster "demo"
    And I add a MachineDeployment "workers" of 1 worker to cluster "demo"
    And within 5 minutes cluster "demo" has 3 nodes
    And within 1 minute the cloud has 2 load balancer targets
    And I clear the call log
    When I restore cluster "demo" from a backup
    Then for 11 minutes the cloud has received no writes
    And InfraCluster "demo" is ready
    And InfraMachine "demo-cp-0" is ready
    And the template of MachineDeployment "workers" reports a capacity
    When I delete Machine "demo-cp-0"
    Then within 1 minute the cloud has 1 load balancer target
    When I delete Cluster "demo"
    Then within 10 minutes Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   | extra          |
      | STACKIT | with a bastion |
      | Linode  |                |

  Scenario Outline: Objects of a paused <cloud> cluster come back bare, and stay paused
    Given a ready <cloud> cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And within 5 minutes cluster "demo" has 1 node
    And I remember "self.metadata.uid" of InfraMachine "demo-worker-0" as "uid"
    And I pause Cluster "demo"
    And the operator stops
    When I restore cluster "demo" from a backup
    Then InfraMachine "demo-worker-0" satisfies "self.metadata.uid != '${uid}' && !has(self.metadata.ownerReferences) && !has(self.status)"
    And InfraMachine "demo-worker-0" satisfies "size(self.metadata.finalizers) == 1 && has(self.spec.providerID)"
    And Cluster "demo" satisfies "self.spec.paused"
    And the operator is not running

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |

  Scenario Outline: A target on <cloud> whose objects are not back yet stays for as long as its server
    Given a ready <cloud> cluster "demo"
    And I add 2 control plane machines to cluster "demo"
    And within 5 minutes cluster "demo" has 2 nodes
    And within 1 minute the cloud has 2 load balancer targets
    And I remember "self.<name>" of the server for Machine "demo-cp-0" in the cloud as "server"
    And the operator stops
    And I pause Machine "demo-cp-0"
    And I patch <machine> "demo-cp-0" with:
      """
      metadata: {finalizers: null}
      """
    And I delete Machine "demo-cp-0"
    And I patch Machine "demo-cp-0" with:
      """
      metadata: {finalizers: null}
      """
    And <machine> "demo-cp-0" is gone
    And I clear the call log
    When the operator starts
    Then for 21 minutes the cloud has received no writes
    When someone deletes the server "${server}" in the cloud
    Then within 11 minutes the cloud has 1 load balancer target

    Examples:
      | cloud   | machine        | name  |
      | STACKIT | StackitMachine | name  |
      | Linode  | LinodeMachine  | label |

  Scenario: DNS records stay while a machine's objects are not back yet
    Given someone creates a DNS zone "example.com" in the Linode cloud
    And a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    And I add 1 control plane machine to cluster "demo"
    And within 5 minutes the cloud has 3 DNS records
    And the operator stops
    And I pause Machine "demo-cp-0"
    And I patch LinodeMachine "demo-cp-0" with:
      """
      metadata: {finalizers: null}
      """
    And I delete Machine "demo-cp-0"
    And I patch Machine "demo-cp-0" with:
      """
      metadata: {finalizers: null}
      """
    When the operator starts
    Then for 21 minutes the cloud has 3 DNS records
    When someone deletes the server in the cloud
    Then within 11 minutes the cloud has 1 DNS record

  Scenario Outline: A create on <cloud> that no read has shown is remembered across a restore
    Given a ready <cloud> cluster "demo"
    And the cloud hides new servers for 1 minute
    And the cloud loses the reply to "create server"
    And I add 1 worker machine to cluster "demo"
    When I restore cluster "demo" from a backup
    Then within 5 minutes InfraMachine "demo-worker-0" is ready
    And the cloud has received 1 "create server" call

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
