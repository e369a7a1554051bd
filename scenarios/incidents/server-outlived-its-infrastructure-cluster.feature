Feature: A server outlived its infrastructure cluster
  Seen with a dump from a public report. The infrastructure cluster was gone, and with it
  the way to the credentials, while a machine of that cluster still had its server.

  Here someone removes that object by force, and its load balancer by hand.

  What must hold: the machine does not go while its server is in the cloud.

  Scenario: A StackitMachine keeps its finalizer, and says what it lacks
    Given a ready STACKIT cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-worker-0" is ready
    And the operator stops
    And someone deletes the load balancer in the cloud
    And I delete StackitCluster "demo"
    And I patch StackitCluster "demo" with:
      """
      metadata: {finalizers: null}
      """
    And StackitCluster "demo" is gone
    When the operator starts
    And I delete Machine "demo-worker-0"
    Then for 15 minutes StackitMachine "demo-worker-0" is being deleted
    And StackitMachine "demo-worker-0" has condition Ready=False with message containing "StackitCluster"
    And the cloud has 1 server

  Scenario: A LinodeMachine remembers its credentials, and deletes its server
    Given a ready Linode cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And within 3 minutes InfraMachine "demo-worker-0" is ready
    And the operator stops
    And someone deletes the load balancer in the cloud
    And I delete LinodeCluster "demo"
    And I patch LinodeCluster "demo" with:
      """
      metadata: {finalizers: null}
      """
    And LinodeCluster "demo" is gone
    When the operator starts
    And I delete Machine "demo-worker-0"
    Then within 5 minutes Machine "demo-worker-0" is gone
    And the cloud has 0 servers
