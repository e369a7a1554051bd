Feature: The bastion

  Scenario: A bastion comes up with one attach, and then stays quiet
    Given a STACKIT cluster "demo" with a bastion
    When 30 seconds pass
    Then StackitCluster "demo" has condition BastionReady=False with reason Provisioning
    And within 1 minute StackitCluster "demo" has condition BastionReady=True with reason Available
    And I remember "self.status.bastion.publicIP" of StackitCluster "demo" as "ip"
    And I remember "self.status.bastion.securityGroupID" of StackitCluster "demo" as "group"
    And the cloud has 1 server matching:
      """
      name: demo-bastion
      keypairName: default
      configDrive: true
      labels: {cluster-api-provider-stackit/resource-role: bastion}
      nics: [{publicIp: "${ip}", securityGroups: ["${group}"]}]
      """
    And the cloud has 1 security group rule matching:
      """
      {direction: ingress, ipRange: 198.51.100.0/24, portRange: {min: 22, max: 22}}
      """
    And the cloud has received no "attach security group" calls
    And the cloud has received 1 "attach public IP" call
    And the operator is quiet for 21 minutes

  Scenario: SSH rules follow allowedCIDRs, and then nothing is written
    Given a ready STACKIT cluster "demo" with a bastion
    When I patch StackitCluster "demo" with:
      """
      spec:
        bastion:
          allowedCIDRs: [203.0.113.77/28, 203.0.113.64/28, "2001:db8::/32", "2001:db8::/32"]
      """
    Then the cloud has 2 security group rules
    And the cloud has 1 security group rule satisfying "self.ipRange == '203.0.113.64/28'"
    And the cloud has 1 security group rule satisfying "self.ipRange == '2001:db8::/32'"
    And StackitCluster "demo" is ready
    And the operator is quiet for 11 minutes

  Scenario: A range that only the API server can read is reported
    Given a ready STACKIT cluster "demo" with a bastion
    When I patch StackitCluster "demo" with:
      """
      spec:
        bastion: {allowedCIDRs: [010.0.0.0/8]}
      """
    Then StackitCluster "demo" has condition BastionReady=False with reason InvalidBastionSpec

  Scenario: Disabling the bastion removes all of it
    Given a ready STACKIT cluster "demo" with a bastion
    When I patch StackitCluster "demo" with:
      """
      spec:
        bastion: {enabled: false}
      """
    Then within 1 minute StackitCluster "demo" has condition BastionReady=True with reason Skipped
    And StackitCluster "demo" satisfies "!has(self.status.bastion)"
    And the cloud has no servers
    And the cloud has no public IPs
    And the cloud has no security groups

  Scenario: A bastion that fails part-way leaves nothing when it is disabled
    Given a STACKIT cluster "demo" with a bastion
    And I patch StackitCluster "demo" with:
      """
      spec:
        bastion: {sshKeyName: unknown}
      """
    Then within 30 seconds StackitCluster "demo" has condition BastionReady=False with reason BastionError
    And StackitCluster "demo" has condition Ready=False with message containing "key pair"
    And StackitCluster "demo" satisfies "has(self.status.bastion.securityGroupID)"
    When I patch StackitCluster "demo" with:
      """
      spec:
        bastion: {enabled: false}
      """
    Then StackitCluster "demo" is ready
    And the cloud has no security groups

  Scenario Outline: A <resource> that someone deletes is made again
    Given a ready STACKIT cluster "demo" with a bastion
    And I clear the call log
    When someone deletes the <resource> in the cloud
    Then within 10 minutes the cloud has received 1 "create <resource>" call
    And within 2 minutes StackitCluster "demo" is ready
    And the cloud has 1 server satisfying "has(self.nics[0].publicIp) && size(self.nics[0].securityGroups) == 1"
    And the cloud has 1 security group rule

    Examples:
      | resource            |
      | server              |
      | public IP           |
      | security group      |
      | security group rule |

  Scenario: A failed bastion says why and is replaced
    Given a ready STACKIT cluster "demo" with a bastion
    And from now on the cloud has at most 1 server
    When someone changes the server "demo-bastion" in the cloud:
      """
      {status: ERROR, errorMessage: host on fire}
      """
    Then within 10 minutes StackitCluster "demo" has condition BastionReady=False with reason BastionFailed
    And StackitCluster "demo" has condition Ready=False with message containing "host on fire"
    And within 3 minutes StackitCluster "demo" is ready
    And the cloud has received 2 "create server" calls

  Scenario: A stopped bastion is reported and left alone
    Given a ready STACKIT cluster "demo" with a bastion
    And I clear the call log
    When someone changes the server "demo-bastion" in the cloud:
      """
      status: INACTIVE
      """
    Then within 10 minutes StackitCluster "demo" has condition BastionReady=False with reason BastionNotRunning
    And the cloud has received no writes

  Scenario Outline: Of two bastion <resource>s the recorded one is kept
    Given a ready STACKIT cluster "demo" with a bastion
    And I remember "self.status.bastion.<field>" of StackitCluster "demo" as "id"
    When someone creates a <resource> "twin" in the cloud with:
      """
      labels:
        cluster.x-k8s.io/cluster-name: demo
        cluster.x-k8s.io/cluster-namespace: default
        cluster.x-k8s.io/managed-by: cluster-api-provider-stackit
        cluster-api-provider-stackit/resource-role: bastion
      """
    Then within 11 minutes the cloud has 1 <resource>
    And the cloud has 1 <resource> satisfying "self.id == '${id}'"
    And StackitCluster "demo" is ready

    # The twin stands for what a lost reply leaves, but the invariant sees that someone else made it.
    @allow-foreign
    Examples:
      | resource       | field           |
      | server         | serverID        |
      | public IP      | publicIPID      |
      | security group | securityGroupID |
