Feature: A crash before the instance's ID was stored
  Retold from reports about the AWS provider. The manager died after the cloud had
  made an instance and before the ID reached the API server. Once back, it saw a
  machine without an ID and made another, and so on at each restart.

  What must hold: one server per machine, wherever the crash falls.

  Scenario Outline: The manager dies <when> the create on <cloud>, and keeps restarting
    Given a ready <cloud> cluster "demo"
    And from now on the cloud has at most 1 server
    And the operator crashes <when> "create server"
    When I add 1 worker machine to cluster "demo"
    Then the cloud has <made> servers
    When the operator crashes after "list server" and restarts
    And the operator starts
    And the operator restarts
    Then within <minutes> minutes <machine> "demo-worker-0" is ready
    And the cloud has 1 server

    # Nothing tells the manager that its create never left, so it first waits for a server to show up.
    Examples:
      | cloud   | machine        | when   | made | minutes |
      | STACKIT | StackitMachine | before | no   | 5       |
      | STACKIT | StackitMachine | after  | 1    | 2       |
      | Linode  | LinodeMachine  | before | no   | 4       |
      | Linode  | LinodeMachine  | after  | 1    | 2       |
