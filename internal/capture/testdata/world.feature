Feature: A management cluster to take dumps from

  Scenario: One namespace for each state
    Given a ready STACKIT cluster "stackit/demo" with a bastion
    And I add 1 control plane machine to cluster "stackit/demo"
    And I add a MachineDeployment "workers" of 1 worker to cluster "stackit/demo"
    And I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeVPC
      metadata: {namespace: linode, name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}}
      spec: {region: us-ord, subnets: [{label: nodes, ipv4: 10.0.0.0/20}]}
      ---
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeFirewall
      metadata: {namespace: linode, name: nodes, labels: {cluster.x-k8s.io/cluster-name: demo}}
      spec: {enabled: true}
      """
    And a ready Linode cluster "linode/demo" with:
      """
      spec: {vpcRef: {name: demo}, network: {enableVPCBackends: true, additionalPorts: [{port: 8132}]}}
      """
    And I add 1 control plane machine to cluster "linode/demo" with:
      """
      spec: {firewallRef: {name: nodes}, tags: [blue], rootPass: correct-horse-battery}
      """
    And someone creates a DNS zone "example.com" in the Linode cloud
    And a ready Linode cluster "dns/named" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    And I add 1 control plane machine to cluster "dns/named"

    And a ready STACKIT cluster "nodes/mixed"
    And I add 1 control plane machine to cluster "nodes/mixed"
    And I add 2 worker machines to cluster "nodes/mixed"
    And the node of Machine "nodes/mixed-worker-0" does not join
    And the node of Machine "nodes/mixed-worker-1" becomes not ready

    And a ready STACKIT cluster "broken/lost"
    And I add 2 worker machines to cluster "broken/lost"
    And a ready Linode cluster "broken/down"
    And I add 2 worker machines to cluster "broken/down"
    And a STACKIT cluster "broken/revoked" with revoked credentials
    And a Linode cluster "broken/secretless" with no credentials
    And a ready STACKIT cluster "deleting/old"
    And a ready STACKIT cluster "starting/young"
    And a ready Linode cluster "starting/fresh"
    And 3 minutes pass

    When someone deletes the load balancer for StackitCluster "broken/lost" in the cloud
    And someone deletes the server "lost-worker-0" in the cloud
    And someone changes the server "lost-worker-1" in the cloud:
      """
      status: ERROR
      """
    And someone deletes the server for LinodeMachine "broken/down-worker-0" in the cloud
    And someone changes the server for LinodeMachine "broken/down-worker-1" in the cloud:
      """
      status: offline
      """
    And 11 minutes pass

    And I delete Cluster "deleting/old"
    And a STACKIT cluster "starting/new"
    And I add 1 worker machine to cluster "starting/young"
    And I add 1 worker machine to cluster "starting/fresh"
