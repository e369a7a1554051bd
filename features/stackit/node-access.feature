Feature: SSH from the bastion to machines

  Background:
    Given a ready STACKIT cluster "demo" with a bastion

  Scenario: Machines admit the bastion, and its replacement
    When I add 1 worker machine to cluster "demo"
    Then within 2 minutes StackitMachine "demo-worker-0" is ready
    And the cloud has received 1 "attach security group" call
    When I patch ConfigMap "demo-cloud-init" with:
      """
      data: {user-data: hello}
      """
    Then from now on StackitMachine "demo-worker-0" is ready
    And within 3 minutes StackitCluster "demo" is ready
    And I remember "self.status.bastion.securityGroupID" of StackitCluster "demo" as "bastion"
    And I remember "self.id" of the security group "demo-node-ssh" in the cloud as "nodes"
    And the cloud has 1 security group rule matching:
      """
      {securityGroupId: "${nodes}", remoteSecurityGroupId: "${bastion}", portRange: {min: 22, max: 22}}
      """
    And the cloud has 1 server matching:
      """
      {name: demo-worker-0, nics: [{securityGroups: ["${nodes}"]}]}
      """
    And the operator is quiet for 11 minutes

  Scenario: A failing attach is reported and retried
    Given the cloud fails "attach security group" with 500
    When I add 1 worker machine to cluster "demo"
    Then within 2 minutes StackitMachine "demo-worker-0" has condition Ready=False with reason BastionSSHAccessError
    When the cloud recovers
    Then within 10 seconds StackitMachine "demo-worker-0" is ready

  Scenario: The cloud's way of saying that a group is attached already is no failure
    Given the cloud fails "attach security group" with 400 saying "Duplicate items in the list" once
    When I add 1 worker machine to cluster "demo"
    Then within 60 seconds StackitMachine "demo-worker-0" is ready
