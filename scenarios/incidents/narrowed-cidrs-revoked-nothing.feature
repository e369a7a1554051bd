Feature: Narrowing the allowed CIDRs revoked nothing
  Retold from reports about the STACKIT provider. The bastion's rules were only ever
  added to, so a range taken off the list could still connect. The fix compared
  ranges as text, and rewrote one with host bits set on every pass.

  What must hold: the rules equal the spec, and then nothing is written.

  Scenario: A STACKIT bastion
    Given a ready STACKIT cluster "demo" with a bastion
    And the cloud has 1 security group rule satisfying "self.ipRange == '198.51.100.0/24'"
    When I patch StackitCluster "demo" with:
      """
      spec: {bastion: {allowedCIDRs: [198.51.100.77/28]}}
      """
    Then the cloud has 1 security group rule
    And the cloud has 1 security group rule satisfying "self.ipRange == '198.51.100.64/28'"
    And the operator is quiet for 21 minutes
    And StackitCluster "demo" is ready

  Scenario: A Linode firewall
    Given I apply "vpc-and-firewall.yaml"
    And the cloud has 1 firewall satisfying "self.rules.inbound.map(r, r.addresses.ipv4) == [['198.51.100.0/24']]"
    When I patch LinodeFirewall "demo" with:
      """
      spec:
        inboundRules:
          - {label: ssh, action: ACCEPT, protocol: TCP, ports: "22", addresses: {ipv4: [198.51.100.77/28]}}
      """
    Then the cloud has 1 firewall satisfying "self.rules.inbound.map(r, r.addresses.ipv4) == [['198.51.100.64/28']]"
    And the operator is quiet for 21 minutes
    And LinodeFirewall "demo" is ready
