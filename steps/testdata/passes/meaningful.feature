Feature: Claims that could have failed

  Scenario: What is done for a machine counts for it, and for the groups that it is in
    Given a ready Linode cluster "demo"
    And I add 2 control plane machines to cluster "demo"
    And I add a MachineDeployment "workers" of 2 workers to cluster "demo"
    When within 10 minutes cluster "demo" has 4 nodes
    Then the cloud has 1 load balancer target for Machine "demo-cp-1"
    And the cloud has 2 load balancer targets for LinodeCluster "demo"
    And the cloud has 2 servers for MachineDeployment "workers"
    And there are 4 Node objects
    And Node "demo-cp-0" is ready
    And Cluster "demo" is provisioned

  Scenario: Time may pass after a crash if the scenario says that the operator is down
    Given the operator crashes after "create server"
    And the toy "a" is told "hold, create box"
    Then the operator is not running
    And for 1 hour the cloud has 1 server

  Scenario: A fake's own kind can be named in claims and in faults
    Given the cloud fails "create disk" with 500 once
    And the toy "a" is told "hold, format first"
    Then the cloud has no disks
    When the toy "a" is told "format second"
    Then the cloud has 1 disk for ToyCluster "a"
    And the cloud has received 2 "create disk" calls

  Scenario: A script keeps its variables, and a claim can speak of them
    When I apply:
      """
      {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {script: "echo ${HOME}"}}
      """
    Then ConfigMap "c" satisfies "self.data.script == 'echo $${HOME}'"
