Feature: A server ran and never became a Node
  Retold from a dump in a public report. The provider called the machine ready, and
  its Machine stayed Provisioned, because the bootstrap on the server had failed.

  What must hold: the provider leaves the server alone, and removes it once a health
  check has given up on the Machine.

  Scenario Outline: A health check replaces the machine on <cloud>, and its server goes
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And I add a MachineDeployment "workers" of 1 worker to cluster "demo"
    And I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: MachineHealthCheck
      metadata: {name: workers}
      spec:
        clusterName: demo
        selector: {matchLabels: {cluster.x-k8s.io/deployment-name: workers}}
        checks: {nodeStartupTimeoutSeconds: 300}
      """
    And I remember "self.metadata.name" of the oldest Machine labelled "cluster.x-k8s.io/deployment-name=workers" as "silent"
    When the node of Machine "${silent}" does not join
    Then within 3 minutes InfraMachine "${silent}" is ready
    And for 4 minutes the cloud has received no "delete server" calls
    And cluster "demo" has 1 node
    And within 5 minutes Machine "${silent}" is gone
    And within 5 minutes cluster "demo" has 2 nodes
    And the cloud has 2 servers

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
