Feature: Waiting for a VPC or a firewall

  Scenario Outline: A cluster waits for its <kind>, for 20 minutes without complaint
    Given a Linode cluster "demo" with:
      """
      spec: {<field>: {name: needed}}
      """
    Then for 1199 seconds LinodeCluster "demo" has condition <condition>=False with reason <kind>NotYetAvailable
    And within 1 second LinodeCluster "demo" has condition <condition>=False with reason CreateError
    And LinodeCluster "demo" has a Warning event CreateError
    And the cloud has no load balancers
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: <kind>
      metadata: {name: needed}
      spec: <spec>
      """
    Then LinodeCluster "demo" has condition <condition>=True with reason <kind>Ready
    And LinodeCluster "demo" is ready

    Examples:
      | kind           | field                   | condition                      | spec                                                         |
      | LinodeVPC      | vpcRef                  | PreflightLinodeVPCReady        | {region: us-ord, subnets: [{label: one, ipv4: 10.0.0.0/24}]} |
      | LinodeFirewall | nodeBalancerFirewallRef | PreflightLinodeNBFirewallReady | {enabled: true}                                              |

  Scenario: A firewall that has an ID but is not ready is waited for, within the same limit
    Given the cloud fails "update firewall" with 500
    And I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeFirewall
      metadata: {name: guard}
      spec: {enabled: false}
      """
    And LinodeFirewall "guard" satisfies "has(self.spec.firewallID)"
    And 5 minutes pass
    When a Linode cluster "demo" with:
      """
      spec: {nodeBalancerFirewallRef: {name: guard}}
      """
    Then for 19 minutes LinodeCluster "demo" has condition Ready=False with reason LinodeFirewallNotYetAvailable
    And within 1 minute LinodeCluster "demo" has condition Ready=False with reason CreateError
    When the cloud recovers
    Then within 5 minutes the cloud has 1 load balancer satisfying "size(attached) >= 1"

  Scenario Outline: An ID that leads to no <resource> is reported
    Given a Linode cluster "demo" with:
      """
      spec: <spec>
      """
    Then LinodeCluster "demo" has condition <condition>=False with reason CreateError
    And LinodeCluster "demo" has condition Ready=False with message containing "999 does not exist"
    And the cloud has received no writes

    Examples:
      | resource | spec                                     | condition                      |
      | VPC      | {vpcID: 999}                             | PreflightLinodeVPCReady        |
      | firewall | {network: {nodeBalancerFirewallID: 999}} | PreflightLinodeNBFirewallReady |

  Scenario Outline: A VPC given by ID is refused if it <problem>
    Given someone creates a network "theirs" in the Linode cloud with:
      """
      <vpc>
      """
    And I remember "self.id" of the network "theirs" in the cloud as "vpc"
    When a Linode cluster "demo" with:
      """
      spec:
        vpcID: ${vpc}
        network: {subnetName: two}
      """
    Then LinodeCluster "demo" has condition PreflightLinodeVPCReady=False with message containing "<problem>"

    Examples:
      | problem                | vpc                                                           |
      | has no subnet          | {region: us-ord}                                              |
      | has no subnet labelled | {region: us-ord, subnets: [{label: one, ipv4: 10.0.0.0/24}]}  |
      | is in us-sea           | {region: us-sea, subnets: [{label: two, ipv4: 10.0.0.0/24}]}  |

  Scenario: The checks are repeated until the NodeBalancer exists
    Given someone creates a firewall "guard" in the Linode cloud
    And I remember "self.id" of the firewall "guard" in the cloud as "firewall"
    And the cloud fails "create load balancer" with 500
    And a Linode cluster "demo" with:
      """
      spec:
        network:
          nodeBalancerFirewallID: ${firewall}
      """
    And LinodeCluster "demo" has condition PreflightLinodeNBFirewallReady=True
    When someone deletes the firewall in the cloud
    Then within 10 seconds LinodeCluster "demo" has condition PreflightLinodeNBFirewallReady=False

  Scenario: VPC backends are reached in the named subnet
    Given I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeVPC
      metadata:
        name: demo
        labels: {cluster.x-k8s.io/cluster-name: demo}
      spec:
        region: us-ord
        subnets: [{label: one, ipv4: 10.1.0.0/24}, {label: two, ipv4: 10.2.0.0/24}]
      """
    And a ready Linode cluster "demo" with:
      """
      spec:
        vpcRef: {name: demo}
        network: {subnetName: two, enableVPCBackends: true, nodeBalancerBackendIPv4Range: 10.2.0.252/30}
      """
    Then the cloud has 1 subnet matching:
      """
      {label: two, nodebalancers: [{ipv4_range: 10.2.0.252/30}]}
      """
    When I add 1 control plane machine to cluster "demo" with:
      """
      spec: {privateIP: false}
      """
    Then within 2 minutes the cloud has 1 load balancer target satisfying "self.address.startsWith('10.2.0.')"
    When I delete Cluster "demo"
    Then within 2 minutes LinodeVPC "demo" is gone
    And nothing is left in the cloud

  Scenario Outline: A machine waits for its <kind>
    Given a ready Linode cluster "demo"
    When I add 1 worker machine to cluster "demo" with:
      """
      spec: {<field>: {name: needed}}
      """
    Then LinodeMachine "demo-worker-0" has condition Preflight<kind>Ready=False with reason <reason>
    And the cloud has no servers
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: <kind>
      metadata: {name: needed}
      spec: <spec>
      """
    Then LinodeMachine "demo-worker-0" has condition Preflight<kind>Ready=True with reason <kind>Ready
    And the cloud has 1 server satisfying "size(attached) >= 1"

    Examples:
      | kind           | field       | reason                        | spec                                                         |
      | LinodeVPC      | vpcRef      | LinodeVPCCreating             | {region: us-ord, subnets: [{label: one, ipv4: 10.0.0.0/24}]} |
      | LinodeFirewall | firewallRef | LinodeFirewallNotYetAvailable | {enabled: true}                                              |

  Scenario: Checks that have passed say so again once the status is lost
    Given someone creates a firewall "outer" in the Linode cloud
    And I remember "self.id" of the firewall in the cloud as "firewall"
    And a ready Linode cluster "demo" with:
      """
      spec:
        network:
          nodeBalancerFirewallID: ${firewall}
      """
    And I add 1 worker machine to cluster "demo"
    And within 2 minutes LinodeMachine "demo-worker-0" is ready
    When I move cluster "demo"
    Then LinodeCluster "demo" has condition PreflightLinodeNBFirewallReady=True
    And LinodeMachine "demo-worker-0" matches:
      """
      status:
        conditions:
          - {type: PreflightBootstrapDataSecretReady, status: "True"}
          - {type: PreflightMetadataSupportConfigured, status: "True"}
          - {type: PreflightConfigured, status: "True"}
      """
