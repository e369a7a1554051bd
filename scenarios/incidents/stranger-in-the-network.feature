Feature: Something the operator did not make kept a network from being deleted
  Retold from reports about the AWS provider. A resource made by someone else was
  still inside the cluster's network. The cloud refused the delete again and again,
  and nothing on the object said what was in the way.

  What must hold: a condition names what blocks it, and deletion ends once that is gone.

  Scenario: An instance in a Linode VPC
    Given I apply "vpc-and-firewall.yaml"
    And I remember "self.id" of the subnet in the cloud as "subnet"
    And someone creates a server "stranger" in the Linode cloud with:
      """
      interfaces: [{purpose: vpc, subnet_id: ${subnet}}]
      """
    And I remember "self.id" of the server "stranger" in the cloud as "stranger"
    When I delete LinodeVPC "demo"
    Then for 2 minutes LinodeVPC "demo" is being deleted
    And LinodeVPC "demo" has condition Ready=False with message containing "${stranger}"
    When someone deletes the server "stranger" in the cloud
    Then within 2 minutes LinodeVPC "demo" is gone
    And the cloud has no networks

  # On STACKIT the network is the user's. What a stranger can hold is a security group.
  Scenario: A server in a STACKIT security group
    Given a ready STACKIT cluster "demo" with a bastion
    And I remember "self.status.bastion.securityGroupID" of StackitCluster "demo" as "group"
    And someone creates a server "stranger" in the cloud with:
      """
      securityGroups: ["${group}"]
      """
    And I remember "self.id" of the server "stranger" in the cloud as "stranger"
    When I delete Cluster "demo"
    Then for 2 minutes StackitCluster "demo" is being deleted
    And StackitCluster "demo" has condition Ready=False with message containing "${stranger}"
    When someone deletes the server "stranger" in the cloud
    Then within 3 minutes Cluster "demo" is gone
    And nothing is left in the cloud
