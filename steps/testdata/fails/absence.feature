Feature: What a user would expect to be there is not absent

  Background:
    Given a ready Linode cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And I add a MachineDeployment "workers" of 1 worker to cluster "demo"
    And within 10 minutes MachineDeployment "workers" satisfies "self.status.readyReplicas == 1"

  Scenario Outline: <failure>
    But <claim>

    Examples:
      | claim                                                                                  | failure                          |
      | the cloud has no load balancer targets for Machine "demo-cp-0"                         | expected: no actual: 1           |
      | the cloud has no servers for MachineDeployment "workers"                               | expected: no actual: 1           |
      | the cloud has no servers for LinodeCluster "demo"                                      | no server ever counted for a LinodeCluster |
      | there are no Node objects                                                              | expected: no actual: 2           |
      | Node "demo-cp-0" does not exist                                                        | it exists                        |
      | there are no Event objects                                                             | expected: no actual:             |
      | the oldest MachineSet labelled "cluster.x-k8s.io/deployment-name=workers" is not ready | 1 of its 1 replicas are ready    |
