Feature: A machine that turned ready late never got its DNS record
  Retold from reports about the Linode provider. A control plane machine was passed
  over because it was not ready yet. Its turning ready woke nobody, so the cluster's
  name never pointed to it.

  What must hold: it gets the record without a nudge.

  Scenario: The second machine turns ready long after everything has settled
    Given someone creates a DNS zone "example.com" in the Linode cloud
    And a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    And I add 2 control plane machines to cluster "demo"
    And the node of Machine "demo-cp-1" becomes not ready
    And 5 minutes pass
    And I remember "self.status.addresses[0].address" of LinodeMachine "demo-cp-1" as "late"
    And the cloud has no DNS records satisfying "self.target == '${late}'"
    When the node of Machine "demo-cp-1" becomes ready
    Then the cloud has 1 DNS record satisfying "self.target == '${late}'"
