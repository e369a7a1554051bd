Feature: Names that differ, or are long

  Scenario: Backends follow machines when the Cluster and the LinodeCluster have different names
    Given I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: LinodeCluster, name: other}
      ---
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeCluster
      metadata: {name: other}
      spec: {region: us-ord}
      """
    And within 1 minute LinodeCluster "other" is ready
    When I add 1 control plane machine to cluster "demo"
    Then within 1 minute the cloud has 1 load balancer target
    When I delete Machine "demo-cp-0"
    Then the cloud has no load balancer targets

  Scenario: A long namespace and name fit labels, tags and the Secret's finalizer
    Given a ready Linode cluster "a-namespace-whose-name-goes-on-and-on/a-cluster.whose-name-goes-on-and-on"
    Then Secret "a-namespace-whose-name-goes-on-and-on/a-cluster.whose-name-goes-on-and-on-credentials" satisfies "size(self.metadata.finalizers) == 1"
    When I add 1 control plane machine to cluster "a-namespace-whose-name-goes-on-and-on/a-cluster.whose-name-goes-on-and-on"
    Then within 2 minutes the cloud has 1 load balancer target
    When I delete Cluster "a-namespace-whose-name-goes-on-and-on/a-cluster.whose-name-goes-on-and-on"
    Then within 2 minutes there are no LinodeCluster objects
    And nothing is left in the cloud
