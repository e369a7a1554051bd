Feature: Deleted after a lost status write
  Retold from reports about the STACKIT provider. A server was made, the status
  write that named it failed, and then the object was deleted. The controller read
  the empty status as nothing to clean up, and the server stayed.

  What must hold: deletion asks the cloud, for machines and for the bastion.

  Scenario Outline: The API server refuses a <machine>'s status
    Given a ready <cloud> cluster "demo"
    And the API server fails status writes to <machine> with 500
    And I add 1 worker machine to cluster "demo"
    And within 1 minute the cloud has 1 server
    And <machine> "demo-worker-0" satisfies "!has(self.status) || !has(self.status.instanceState)"
    When I delete Machine "demo-worker-0"
    And the API server recovers
    Then within 2 minutes Machine "demo-worker-0" is gone
    And the cloud has no servers

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |

  Scenario Outline: A crash keeps the ID out of both spec and status on <cloud>
    Given a ready <cloud> cluster "demo"
    And the operator crashes after "create server"
    And I add 1 worker machine to cluster "demo"
    And the cloud has 1 server
    When I delete Machine "demo-worker-0"
    And the operator starts
    Then within 1 minute Machine "demo-worker-0" is gone
    And the cloud has no servers

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |

  Scenario Outline: The lost write followed a retry, and <cloud> does not list the server yet
    Given a ready <cloud> cluster "demo"
    And the cloud hides new servers for 1 minute
    And the cloud fails "create server" with 500 once
    And I add 1 worker machine to cluster "demo"
    And the operator crashes after "create server"
    And within 10 seconds the cloud has 1 server
    When I delete Machine "demo-worker-0"
    And the operator starts
    Then within 4 minutes Machine "demo-worker-0" is gone
    And the cloud has no servers

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |

  Scenario Outline: Likewise on <cloud> with no crash, when the reply and the status are both lost
    Given a ready <cloud> cluster "demo"
    And the cloud hides new servers for 1 minute
    And the API server fails status writes to <machine> with 500
    And the cloud loses the reply to "create server"
    And I add 1 worker machine to cluster "demo"
    And within 20 seconds the cloud has 1 server
    When the API server recovers
    And I delete Machine "demo-worker-0"
    Then within 4 minutes Machine "demo-worker-0" is gone
    And the cloud has no servers

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |

  Scenario Outline: Likewise on <cloud> when that befalls the retry of a refused create
    Given a ready <cloud> cluster "demo"
    And the cloud hides new servers for 1 minute
    And the cloud fails "create server" with 500 once
    And I add 1 worker machine to cluster "demo"
    And the cloud loses the reply to "create server"
    And the API server fails status writes to <machine> with 500
    And within 20 seconds the cloud has 1 server
    When the API server recovers
    And I delete Machine "demo-worker-0"
    Then within 4 minutes Machine "demo-worker-0" is gone
    And the cloud has no servers

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |

  Scenario: No part of the bastion ever reached the status
    Given the API server fails status writes to StackitCluster with 500
    And a STACKIT cluster "demo" with a bastion
    And within 5 minutes the cloud has 1 public IP
    And StackitCluster "demo" satisfies "!has(self.status) || !has(self.status.bastion)"
    When I delete Cluster "demo"
    And the API server recovers
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud
