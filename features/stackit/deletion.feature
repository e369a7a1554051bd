Feature: Deleting a STACKIT cluster

  Scenario: The finalizer stays until the cloud says that everything is gone
    Given a ready STACKIT cluster "demo"
    And the cloud takes 2 minutes to delete load balancers
    When I delete Cluster "demo"
    Then for 110 seconds StackitCluster "demo" has condition Ready=False with reason Deleting
    And StackitCluster "demo" satisfies "!self.status.ready"
    And within 30 seconds Cluster "demo" is gone
    And the cloud has received 1 "delete load balancer" call
    And Secret "demo-credentials" satisfies "!has(self.metadata.finalizers)"

  Scenario: The StackitCluster waits for its machines, and names them
    Given a ready STACKIT cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 2 minutes StackitMachine "demo-cp-0" is ready
    When I delete StackitCluster "demo"
    Then StackitCluster "demo" has condition Ready=False with message containing "demo-cp-0"
    And for 2 minutes the cloud has received no "delete *" calls
    When I delete Machine "demo-cp-0"
    Then within 1 minute StackitCluster "demo" is gone
    And the cloud has received in order:
      | delete server        |
      | delete load balancer |
    And nothing is left in the cloud

  Scenario: No server is made for a StackitCluster that is going
    Given a ready STACKIT cluster "demo"
    And I delete StackitCluster "demo"
    When I add 1 worker machine to cluster "demo"
    Then StackitMachine "demo-worker-0" has condition Ready=False with reason InfrastructureNotReady
    And the cloud has received no "create server" calls

  Scenario Outline: Deleting <what> empties the cloud
    Given a ready STACKIT cluster "team/demo" with a bastion
    And I add 1 control plane machine to cluster "team/demo"
    And I add 1 worker machine to cluster "team/demo"
    And within 2 minutes StackitMachine "team/demo-cp-0" is ready
    When I delete <object>
    Then within 5 minutes <object> is gone
    And nothing is left in the cloud
    And the cloud has 1 network

    Examples:
      | what                | object              |
      | the Cluster         | Cluster "team/demo" |
      | the whole namespace | Namespace "team"    |

  Scenario: Deletion runs after the Cluster was removed by force
    Given a ready STACKIT cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 2 minutes StackitMachine "demo-cp-0" is ready
    And the operator stops
    And I delete Cluster "demo"
    When I patch Cluster "demo" with:
      """
      metadata: {finalizers: null}
      """
    And Cluster "demo" is gone
    And the operator starts
    Then within 2 minutes StackitCluster "demo" is gone
    And nothing is left in the cloud

  Scenario: Deletion asks the cloud, not the status
    Given a ready STACKIT cluster "demo" with a bastion
    And the operator stops
    And I patch StackitCluster "demo" with:
      """
      status: {apiServerLoadBalancerID: null, bastion: null}
      """
    When I delete Cluster "demo"
    And the operator starts
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario Outline: A <resource> that is gone already does not block deletion
    Given a ready STACKIT cluster "demo" with a bastion
    And someone deletes the <resource> in the cloud
    When I delete Cluster "demo"
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | resource      |
      | load balancer |
      | server        |

  Scenario: A stranger in the bastion's security group is reported until it leaves
    Given a ready STACKIT cluster "demo" with a bastion
    And I remember "self.status.bastion.securityGroupID" of StackitCluster "demo" as "group"
    And someone creates a server "stranger" in the cloud with:
      """
      securityGroups: ["${group}"]
      """
    When I delete Cluster "demo"
    Then within 1 minute StackitCluster "demo" has condition BastionReady=False with reason BastionError
    And StackitCluster "demo" has condition Ready=False with reason Deleting
    And StackitCluster "demo" has condition Ready=False with message containing "in use"
    When someone deletes the server "stranger" in the cloud
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A stripped finalizer comes back
    Given a ready STACKIT cluster "demo"
    When I patch StackitCluster "demo" with:
      """
      metadata: {finalizers: null}
      """
    Then StackitCluster "demo" satisfies "self.metadata.finalizers == ['stackitcluster.infrastructure.cluster.x-k8s.io']"
