Feature: A paused Cluster was ignored
  Retold from reports about the Linode provider. Its controllers did not look at
  spec.paused on the Cluster, and went on changing the cloud while someone relied
  on them to stand still.

  What must hold: no cloud write while paused, by any kind.

  Every kind is given something to write, and writes it once the pause is over.

  Scenario: Both STACKIT kinds
    Given a ready STACKIT cluster "demo" with a bastion
    And I add 1 worker machine to cluster "demo"
    When I pause Cluster "demo"
    And I clear the call log
    And I patch StackitCluster "demo" with:
      """
      spec: {bastion: {allowedCIDRs: [203.0.113.0/24]}}
      """
    And I delete StackitMachine "demo-worker-0"
    And the operator restarts
    Then for 11 minutes the cloud has received no writes
    When I unpause Cluster "demo"
    Then the cloud has received 1 "delete security group rule" call
    And the cloud has received 1 "delete server" call

  Scenario: All four Linode kinds
    Given a ready Linode cluster "demo"
    And I apply "vpc-and-firewall.yaml"
    And I add 1 worker machine to cluster "demo"
    When I pause Cluster "demo"
    And I clear the call log
    And I patch LinodeCluster "demo" with:
      """
      spec: {network: {additionalPorts: [{port: 8132}]}}
      """
    And I patch LinodeVPC "demo" with:
      """
      spec: {description: changed}
      """
    And I patch LinodeFirewall "demo" with:
      """
      spec: {enabled: false}
      """
    And I delete LinodeMachine "demo-worker-0"
    And the operator restarts
    Then for 11 minutes the cloud has received no writes
    When I unpause Cluster "demo"
    Then the cloud has received 1 "create load balancer port" call
    And the cloud has received 1 "update network" call
    And the cloud has received 1 "update firewall" call
    And the cloud has received 1 "delete server" call
