Feature: A vanished VM was recreated from spent bootstrap data
  Retold from reports about the STACKIT provider. A running machine's server
  disappeared, and the controller made a new one from the old bootstrap data. That
  could no longer join the cluster, and the machine looked healthy.

  What must hold: it is reported, and never recreated.

  Scenario Outline: The server stays gone from <cloud>, even once a move has wiped the status
    Given a ready <cloud> cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And within 2 minutes <machine> "demo-worker-0" is ready
    And from now on the cloud has received 1 "create server" call
    When someone deletes the server in the cloud
    Then within 10 minutes <machine> "demo-worker-0" has condition Ready=False with reason <reason>
    And <machine> "demo-worker-0" has a Warning event <reason>
    When I move cluster "demo"
    Then for 5 minutes <machine> "demo-worker-0" has condition Ready=False with reason <reason>

    Examples:
      | cloud   | machine        | reason           |
      | STACKIT | StackitMachine | InstanceNotFound |
      | Linode  | LinodeMachine  | NotFound         |
