Feature: LinodeFirewall

  Rule: A firewall that the operator makes

    Background:
      Given I apply:
        """
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
        kind: LinodeFirewall
        metadata: {name: guard}
        spec:
          inboundPolicy: DROP
          inboundRules:
            - action: ACCEPT
              label: ssh
              protocol: TCP
              ports: "22"
              addresses: {ipv4: [192.0.2.1, 198.51.100.7/24], ipv6: ["2001:DB8::1"]}
        """

    Scenario: It comes and goes with its object, and is off unless enabled
      Then LinodeFirewall "guard" has condition Ready=True with reason LinodeFirewallReady
      And the cloud has 1 firewall matching:
        """
        status: disabled
        rules:
          inbound_policy: DROP
          outbound_policy: ACCEPT
          inbound:
            - {label: ACCEPT-ssh, ports: "22", addresses: {ipv4: [192.0.2.1/32, 198.51.100.0/24]}}
            - {label: ACCEPT-ssh, ports: "22", addresses: {ipv6: ["2001:db8::1/128"]}}
        """
      And the operator is quiet for 11 minutes
      When I delete LinodeFirewall "guard"
      Then LinodeFirewall "guard" is gone
      And nothing is left in the cloud

    Scenario: Its rules and status follow the spec
      When I patch LinodeFirewall "guard" with:
        """
        spec:
          enabled: true
          inboundRules: null
          outboundRules: [{action: DROP, label: ping, protocol: ICMP, addresses: {ipv4: [0.0.0.0/0]}}]
        """
      Then the cloud has 1 firewall satisfying "self.status == 'enabled' && size(self.rules.inbound) == 0 && self.rules.outbound[0].label == 'DROP-ping'"
      And the operator is quiet for 11 minutes

    Scenario: A change in the console is undone
      When someone changes the firewall for LinodeFirewall "guard" in the cloud:
        """
        {status: enabled, rules: {inbound_policy: ACCEPT}}
        """
      Then within 10 minutes the cloud has 1 firewall satisfying "self.status == 'disabled' && self.rules.inbound_policy == 'DROP'"

    Scenario: A rule that cannot be expanded is reported, and the old rules stay
      Given I clear the call log
      When I patch LinodeFirewall "guard" with:
        """
        spec:
          inboundRules: [{action: ACCEPT, label: ssh, protocol: TCP}]
        """
      Then LinodeFirewall "guard" has condition Ready=False with reason UpdateError
      And LinodeFirewall "guard" has condition Ready=False with message containing "has no addresses"
      And the cloud has received no writes

    Scenario: A firewall deleted in the console is reported, and attached again once it is remade
      Given I patch LinodeFirewall "guard" with:
        """
        metadata:
          labels: {cluster.x-k8s.io/cluster-name: demo}
        """
      And a ready Linode cluster "demo"
      And I add 1 worker machine to cluster "demo" with:
        """
        spec: {firewallRef: {name: guard}}
        """
      When someone deletes the firewall in the cloud
      Then within 10 minutes LinodeFirewall "guard" has condition Ready=False with reason NotFound
      When I patch LinodeFirewall "guard" with:
        """
        spec: {firewallID: null}
        """
      Then the cloud has 1 firewall satisfying "size(self.entities) == 1"

  Rule: A firewall of the user's

    Scenario: It takes the rules, and outlives the object
      Given someone creates a firewall "theirs" in the Linode cloud
      And I remember "self.id" of the firewall "theirs" in the cloud as "id"
      And I apply:
        """
        apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
        kind: LinodeFirewall
        metadata: {name: guard}
        spec:
          firewallID: ${id}
          enabled: true
          outboundPolicy: DROP
        """
      When I delete LinodeFirewall "guard"
      Then LinodeFirewall "guard" is gone
      And the cloud has 1 firewall satisfying "self.rules.outbound_policy == 'DROP'"
