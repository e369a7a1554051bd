Feature: The load balancer was made again, or emptied, after a move
  Retold from reports about the Cloud Director and vSphere providers. clusterctl
  move does not carry status over. One controller took that for a cluster with no
  load balancer, and the other for a control plane with no addresses.

  What must hold: a move causes no cloud write.

  Scenario Outline: The <cluster> is reconciled before its machine has a status again
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 2 minutes Machine "demo-cp-0" is ready
    And I pause <machine> "demo-cp-0"
    And I clear the call log
    And from now on the cloud has received no writes
    When I move cluster "demo"
    Then <cluster> "demo" is ready
    And <machine> "demo-cp-0" satisfies "!has(self.status.addresses)"
    When I unpause <machine> "demo-cp-0"
    Then for 11 minutes <machine> "demo-cp-0" is ready
    And the endpoint of cluster "demo" is the address of its load balancer

    Examples:
      | cloud   | cluster        | machine        |
      | STACKIT | StackitCluster | StackitMachine |
      | Linode  | LinodeCluster  | LinodeMachine  |
