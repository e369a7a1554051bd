Feature: Cluster API's own timeouts and orders follow virtual time

  Background:
    Given a ready Linode cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And I add a MachineDeployment "workers" of 1 worker to cluster "demo"
    And I apply "health-check.yaml"
    And within 5 minutes MachineDeployment "workers" satisfies "self.status.readyReplicas == 1"
    And I remember "self.metadata.name" of the oldest Machine labelled "cluster.x-k8s.io/deployment-name=workers" as "first"

  Scenario: A Node that stays not ready gets its Machine replaced
    When the node of Machine "${first}" becomes not ready
    Then Machine "${first}" is not ready
    And for 299 seconds Machine "${first}" satisfies "!has(self.metadata.deletionTimestamp)"
    And within 1 minute Machine "${first}" is gone
    And within 5 minutes MachineDeployment "workers" satisfies "self.status.readyReplicas == 1"

  Scenario: A Node that recovers in time keeps its Machine
    When the node of Machine "${first}" becomes not ready
    And 4 minutes pass
    And the node of Machine "${first}" becomes ready
    Then for 20 minutes Machine "${first}" is ready

  Scenario: A Machine that never gets a Node is replaced
    Given the cloud takes forever to create servers
    When I patch MachineDeployment "workers" with:
      """
      spec: {replicas: 2}
      """
    And I remember "self.metadata.name" of the newest Machine labelled "cluster.x-k8s.io/deployment-name=workers" as "stuck"
    Then for 599 seconds Machine "${stuck}" satisfies "!has(self.metadata.deletionTimestamp)"
    And within 1 minute Machine "${stuck}" is gone

  Scenario Outline: Scaling down takes the <order> machine
    When I patch MachineDeployment "workers" with:
      """
      spec: {replicas: 2, deletion: {order: <order>}}
      """
    And within 5 minutes MachineDeployment "workers" satisfies "self.status.readyReplicas == 2"
    And I patch MachineDeployment "workers" with:
      """
      spec: {replicas: 1}
      """
    Then within 5 minutes there are 2 Machine objects
    And Machine "${first}" <fate>

    Examples:
      | order  | fate     |
      | Oldest | is gone  |
      | Newest | is ready |
