Feature: DNS records in place of a load balancer

  Background:
    Given someone creates a DNS zone "example.com" in the Linode cloud

  Scenario Outline: The endpoint is <host>
    Given a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com, <field>}}
      """
    Then Cluster "demo" satisfies "self.spec.controlPlaneEndpoint.host == '<host>.example.com'"
    And the cloud has 1 DNS record matching:
      """
      {type: TXT, name: <host>, target: "owner:default/demo"}
      """
    And the cloud has no load balancers

    Examples:
      | field                     | host    |
      | dnsProvider: linode       | demo    |
      | dnsUniqueIdentifier: a1   | demo-a1 |
      | dnsSubDomainOverride: api | api     |

  Scenario: The oldest machine joins at once, and the others when they are ready
    Given a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com, dnsTTLsec: 3600}}
      """
    And I add 3 control plane machines to cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And the node of Machine "demo-cp-1" becomes not ready
    Then the cloud has 1 DNS record satisfying "self.type == 'A'"
    And within 2 minutes the cloud has 2 DNS records satisfying "self.type == 'A' && self.name == 'demo' && self.ttl_sec == 3600"
    And for 1 minute the cloud has 2 DNS records satisfying "self.type == 'AAAA'"
    When the node of Machine "demo-cp-1" becomes ready
    Then the cloud has 3 DNS records satisfying "self.type == 'A'"
    And the operator is quiet for 11 minutes
    When the node of Machine "demo-cp-1" becomes not ready
    And I remember "self.status.addresses[0].address" of LinodeMachine "demo-cp-0" as "gone"
    And I delete Machine "demo-cp-0"
    Then the cloud has 5 DNS records
    And the cloud has no DNS records satisfying "self.target == '${gone}'"
    When I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud
    And the cloud has 1 DNS zone

  Scenario: The oldest machine keeps its place while Cluster API has yet to take it up
    Given a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    And I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeMachine
      metadata: {name: first, labels: {cluster.x-k8s.io/cluster-name: demo, cluster.x-k8s.io/control-plane: ""}}
      spec: {region: us-ord, type: g6-standard-2}
      ---
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Machine
      metadata: {name: first, labels: {cluster.x-k8s.io/control-plane: ""}, annotations: {cluster.x-k8s.io/paused: ""}}
      spec:
        clusterName: demo
        bootstrap: {dataSecretName: first}
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LinodeMachine, name: first}
      """
    And 1 second passes
    When I add 1 control plane machine to cluster "demo"
    Then the cloud has 1 server
    And the cloud has no DNS records satisfying "self.type == 'A'"
    And within 2 minutes the cloud has 1 DNS record satisfying "self.type == 'A'"

  Scenario: A move keeps every record, and they are still the cluster's to delete
    Given a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    And I add 2 control plane machines to cluster "demo"
    And within 2 minutes the cloud has 5 DNS records
    And I clear the call log
    When I move cluster "demo"
    Then for 11 minutes the cloud has received no writes
    When I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A namesake cannot take the name, nor delete its records
    Given a ready Linode cluster "red/demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    And I add 1 control plane machine to cluster "red/demo"
    And I clear the call log
    When a Linode cluster "blue/demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    Then LinodeCluster "blue/demo" has condition Ready=False with message containing "belongs to the LinodeCluster red/demo"
    When I delete Cluster "blue/demo"
    Then Cluster "blue/demo" is gone
    And the cloud has received no writes
    And the cloud has 3 DNS records

  Scenario: A name that someone already uses is not taken
    Given someone creates a DNS record "demo" in the cloud with:
      """
      {type: A, target: 192.0.2.1}
      """
    And a Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    Then LinodeCluster "demo" has condition Ready=False with message containing "records that are not this cluster's"
    And the cloud has received no writes
    When I patch LinodeCluster "demo" with:
      """
      spec: {network: {dnsUniqueIdentifier: a1}}
      """
    Then LinodeCluster "demo" is ready

  Scenario: A record that someone adds later survives the cluster
    Given a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    When someone creates a DNS record "demo" in the cloud with:
      """
      {type: A, target: 192.0.2.1}
      """
    And I add 1 control plane machine to cluster "demo"
    And I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud
    And the cloud has 1 DNS record

  Scenario Outline: No record is made twice after <trouble>
    Given <trouble>
    And a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    When I add 1 control plane machine to cluster "demo"
    Then within 1 minute the cloud has 3 DNS records
    And for 3 minutes the cloud has received 3 "create DNS record" calls

    Examples:
      | trouble                                                             |
      | the cloud loses the reply to "create DNS record"                    |
      | the operator crashes after the 2nd "create DNS record" and restarts |

  Scenario: A domain that does not exist yet is reported, and waited for
    Given a Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.org}}
      """
    Then LinodeCluster "demo" has condition Ready=False with message containing "no domain example.org"
    When someone creates a DNS zone "example.org" in the cloud
    Then within 5 minutes LinodeCluster "demo" is ready

  Scenario: A domain that vanishes is reported, and holds up no deletion
    Given a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    When someone deletes the DNS zone in the cloud
    Then within 10 minutes LinodeCluster "demo" has condition Ready=False with reason NotFound
    When I delete Cluster "demo"
    Then Cluster "demo" is gone

  Scenario: A record that cannot be deleted keeps the finalizer
    Given a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    And the cloud fails "delete DNS record" with 500 once
    When I delete Cluster "demo"
    Then LinodeCluster "demo" has condition Ready=False with reason DeleteError
    And within 10 seconds Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: Domains are reached with dnsToken
    Given a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    When I patch Secret "demo-credentials" with:
      """
      stringData: {dnsToken: not-a-token}
      """
    Then LinodeCluster "demo" has condition CredentialsReady=False with message containing "list domains"
