Feature: A Linode cluster touches only what is its own

  Scenario: Namesakes in two namespaces have a NodeBalancer each
    Given a ready Linode cluster "red/demo"
    And a ready Linode cluster "blue/demo"
    Then the cloud has 2 load balancers
    When I delete Cluster "blue/demo"
    Then within 1 minute Cluster "blue/demo" is gone
    And the cloud has 1 load balancer
    And the endpoint of cluster "red/demo" is the address of its load balancer

  Scenario: Someone's NodeBalancer with the cluster's name is not adopted
    Given someone creates a load balancer "demo" in the Linode cloud
    And a ready Linode cluster "demo"
    Then the cloud has 2 load balancers

  Scenario: Nor is one with the very label that the cluster wants
    Given someone creates a load balancer "demo-02c8c86b" in the Linode cloud
    And a Linode cluster "demo"
    Then for 2 minutes LinodeCluster "demo" has condition Ready=False with message containing "Label must be unique"
    When I delete Cluster "demo"
    Then within 3 minutes Cluster "demo" is gone
    And the cloud has 1 load balancer
    And the cloud has no load balancer ports

  Scenario Outline: A NodeBalancer whose <field> was edited is still the cluster's
    Given a ready Linode cluster "demo"
    When someone changes the load balancer for LinodeCluster "demo" in the cloud:
      """
      <field>: <value>
      """
    And I delete Cluster "demo"
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | field | value   |
      | label | renamed |
      | tags  | []      |

  Scenario: The user's own NodeBalancer is used, and left as it was found
    Given someone creates a load balancer "shared" in the Linode cloud
    And someone creates a load balancer port "6443" in the cloud with:
      """
      port: 6443
      """
    And someone creates a load balancer target "theirs" in the cloud with:
      """
      address: 192.168.200.200:6443
      """
    And I remember "self.id" of the load balancer "shared" in the cloud as "balancer"
    And a ready Linode cluster "demo" with:
      """
      spec:
        network:
          nodeBalancerID: ${balancer}
          additionalPorts: [{port: 8132}]
      """
    When I add 1 control plane machine to cluster "demo"
    Then within 2 minutes the cloud has 3 load balancer targets
    And the cloud has 1 load balancer
    When I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud
    And the cloud has 1 load balancer port
    And the cloud has 1 load balancer target matching:
      """
      label: theirs
      """

  Scenario: A NodeBalancer given by an ID that leads nowhere is reported
    Given a Linode cluster "demo" with:
      """
      spec: {network: {nodeBalancerID: 999}}
      """
    Then LinodeCluster "demo" has condition Ready=False with reason NotFound
    And the cloud has received no writes

  Scenario Outline: The user's NodeBalancer is refused if <problem>
    Given someone creates a load balancer "shared" in the Linode cloud
    And someone creates a load balancer port "443" in the cloud with:
      """
      port: 443
      """
    And someone creates a firewall "guard" in the cloud
    And I remember "self.id" of the load balancer "shared" in the cloud as "balancer"
    And I remember "self.id" of the load balancer port "443" in the cloud as "config"
    And I remember "self.id" of the firewall "guard" in the cloud as "firewall"
    And a Linode cluster "demo" with:
      """
      spec:
        <spec>
        network:
          nodeBalancerID: ${balancer}
          <network>
      """
    Then LinodeCluster "demo" has condition Ready=False with message containing "<message>"
    And the cloud has received no writes

    Examples:
      | problem                      | spec                                    | network                                  | message             |
      | it is in another region      | region: us-east                         |                                          | not in us-east      |
      | it lacks the firewall        |                                         | nodeBalancerFirewallID: ${firewall}      | attach the firewall |
      | its config has another port  |                                         | apiserverNodeBalancerConfigID: ${config} | listens on port 443 |
      | it has not the given address | controlPlaneEndpoint: {host: 192.0.2.1} | apiserverLoadBalancerPort: 443           | has the address     |

  Scenario: An externally managed cluster is left alone, and its machines still work
    Given a Linode cluster "demo" with:
      """
      metadata:
        annotations: {cluster.x-k8s.io/managed-by: terraform}
      """
    Then LinodeCluster "demo" satisfies "!has(self.metadata.finalizers) && !has(self.status)"
    And the cloud has received no "*" calls
    When I patch LinodeCluster "demo" with:
      """
      spec: {controlPlaneEndpoint: {host: api.example.com, port: 6443}}
      status: {initialization: {provisioned: true}}
      """
    And I add 1 worker machine to cluster "demo"
    Then within 2 minutes LinodeMachine "demo-worker-0" is ready
    When I delete LinodeCluster "demo"
    And I delete Secret "demo-credentials"
    And I delete Machine "demo-worker-0"
    Then within 1 minute Secret "demo-credentials" is gone
    And nothing is left in the cloud

  Scenario: A LinodeCluster that no Cluster owns is left alone
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeCluster
      metadata: {name: demo}
      spec: {region: us-ord}
      """
    Then LinodeCluster "demo" satisfies "!has(self.metadata.finalizers) && !has(self.status)"
    And the cloud has received no "*" calls

  Scenario: A watch filter confines the operator to the objects that carry it
    Given the operator runs with the watch filter "blue"
    And a Linode cluster "demo"
    Then the cloud has received no "*" calls
    When I patch LinodeCluster "demo" with:
      """
      metadata:
        labels: {cluster.x-k8s.io/watch-filter: blue}
      """
    Then LinodeCluster "demo" is ready

  Scenario Outline: A <part> that reads do not show yet is still taken off the user's NodeBalancer
    Given someone creates a load balancer "shared" in the Linode cloud
    And someone creates a load balancer port "<theirs>" in the cloud with:
      """
      port: <theirs>
      """
    And I remember "self.id" of the load balancer "shared" in the cloud as "balancer"
    And the cloud hides new <part>s for 1 minute
    And a Linode cluster "demo" with:
      """
      spec:
        network:
          nodeBalancerID: ${balancer}
      """
    And I add 1 control plane machine to cluster "demo"
    And within 2 minutes the cloud has received at least 1 "create <part>" call
    When I delete Cluster "demo"
    Then within 3 minutes Cluster "demo" is gone
    And nothing is left in the cloud
    And the cloud has 1 load balancer port

    Examples:
      | part                 | theirs |
      | load balancer port   | 443    |
      | load balancer target | 6443   |

  Scenario: So is a subnet off the user's VPC
    Given someone creates a network "shared" in the Linode cloud
    And I remember "self.id" of the network "shared" in the cloud as "vpc"
    And the cloud hides new subnets for 1 minute
    And I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeVPC
      metadata: {name: demo}
      spec:
        region: us-ord
        vpcID: ${vpc}
        subnets: [{label: ours, ipv4: 10.1.0.0/16}]
      """
    And the cloud has 1 subnet
    When I delete LinodeVPC "demo"
    Then within 3 minutes LinodeVPC "demo" is gone
    And nothing is left in the cloud
    And the cloud has 1 network
