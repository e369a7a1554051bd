Feature: The life of a cluster with machines, on every cloud

  Scenario Outline: Machines come up, scale, roll, are replaced and go
    Given a ready <cloud> cluster "demo"
    And I add 3 control plane machines to cluster "demo"
    And I add a MachineDeployment "workers" of 2 workers to cluster "demo"
    And I apply "health-check.yaml"
    Then within 10 minutes there are 5 Machine objects matching:
      """
      status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
      """
    And cluster "demo" has 5 nodes
    And the cloud has 3 load balancer targets for Cluster "demo"

    # Up and down
    When I patch MachineDeployment "workers" with:
      """
      spec: {replicas: 3}
      """
    Then within 10 minutes MachineDeployment "workers" satisfies "self.status.readyReplicas == 3"
    And the cloud has 6 servers
    When I patch MachineDeployment "workers" with:
      """
      spec: {replicas: 2}
      """
    Then within 10 minutes there are 5 Machine objects
    And the cloud has 5 servers

    # A new template, one machine at a time
    When I roll MachineDeployment "workers" to a new template with:
      """
      spec: {<field>: <larger>}
      """
    Then for 1 minute MachineDeployment "workers" satisfies "self.status.readyReplicas >= 2"
    And within 20 minutes MachineDeployment "workers" matches:
      """
      status: {replicas: 2, upToDateReplicas: 2, readyReplicas: 2}
      """
    And within 5 minutes the cloud has 5 servers
    And the cloud has 2 servers satisfying "self.<field> == '<larger>'"

    # A server vanishes
    When I remember "self.metadata.name" of the oldest Machine labelled "cluster.x-k8s.io/deployment-name=workers" as "lost"
    And someone deletes the server for Machine "${lost}" in the cloud
    Then within 10 minutes Machine "${lost}" is gone
    And within 10 minutes MachineDeployment "workers" satisfies "self.status.readyReplicas == 2"
    And the cloud has received 1 "create server" call for Machine "${lost}"
    And the cloud has 5 servers
    And cluster "demo" has 5 nodes
    And the operator is quiet for 15 minutes

    When I delete Cluster "demo"
    Then within 15 minutes Cluster "demo" is gone
    And nothing is left in the cloud
    And there are no <machine> objects
    And there are no <machine>Template objects

    Examples:
      | cloud   | machine        | field       | larger        |
      | STACKIT | StackitMachine | machineType | c2i.4         |
      | Linode  | LinodeMachine  | type        | g6-standard-4 |

  Scenario Outline: A machine is drained, and its Node goes with its server
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And I add 1 worker machine to cluster "demo"
    Then for 59 seconds cluster "demo" has no nodes
    And within 5 minutes Machine "demo-worker-0" satisfies "self.status.phase == 'Running'"
    And Machine "demo-worker-0" satisfies "self.status.nodeRef.name == 'demo-worker-0'"
    When I patch Machine "demo-worker-0" with:
      """
      metadata: {annotations: {pre-terminate.delete.hook.machine.cluster.x-k8s.io/test: ""}}
      """
    And I delete Machine "demo-worker-0"
    Then Machine "demo-worker-0" satisfies "has(self.status.deletion.nodeDrainStartTime)"
    And for 5 minutes cluster "demo" has 2 nodes
    When I patch Machine "demo-worker-0" with:
      """
      metadata: {annotations: null}
      """
    Then within 5 minutes Machine "demo-worker-0" is gone
    And cluster "demo" has 1 node
    And the cloud has 1 server

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
