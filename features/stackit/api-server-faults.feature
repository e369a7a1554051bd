Feature: Trouble with the API server

  Scenario Outline: Nothing is made while <what> cannot be stored
    Given the API server fails writes to <kind> with 500
    And a STACKIT cluster "demo"
    Then for 1 minute the cloud has received no writes
    When the API server recovers
    Then within 2 minutes StackitCluster "demo" is ready

    Examples:
      | what                   | kind           |
      | the finalizer          | StackitCluster |
      | the hold on the Secret | Secret         |

  Scenario: A cluster whose status was never stored is cleaned up
    Given the API server fails status writes to StackitCluster with 500
    And a STACKIT cluster "demo" with a bastion
    And within 5 minutes the cloud has 1 server
    When I delete Cluster "demo"
    And the API server recovers
    Then within 5 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: Deletion ends although the Secret was released and the last write failed
    Given a ready STACKIT cluster "demo"
    And I delete Secret "demo-credentials"
    And the API server fails the 1st write to StackitCluster with 500
    When I delete Cluster "demo"
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A passing failure to read the cloud-init is retried
    Given a ready STACKIT cluster "demo" with a bastion
    And the API server fails reads of ConfigMap with 500 once
    When I patch ConfigMap "demo-cloud-init" with:
      """
      data: {note: unrelated}
      """
    Then StackitCluster "demo" has condition BastionReady=False with reason CloudInitRefError
    And within 5 seconds StackitCluster "demo" is ready

  Scenario: An unreadable bootstrap Secret is reported and retried
    Given a ready STACKIT cluster "demo"
    And the API server fails reads of Secret with 500
    When I add 1 worker machine to cluster "demo"
    Then StackitMachine "demo-worker-0" has condition BootstrapReady=False with reason BootstrapDataSecretError
    When the API server recovers
    Then within 5 seconds the cloud has 1 server

  Scenario: A lagging cache lets no cluster go before its machines
    Given a ready STACKIT cluster "demo"
    And the operator's cache of StackitMachine lags by 1 minute
    And I add 1 worker machine to cluster "demo"
    When I delete StackitCluster "demo"
    Then StackitCluster "demo" has condition Ready=False with message containing "demo-worker-0"
