Feature: A corrected Secret woke nothing
  Retold from reports about the STACKIT provider. A cluster had stopped on bad
  credentials. Its owner put the Secret right, but no controller watched Secrets,
  and the cluster stayed as it was until something else touched it.

  What must hold: recovery starts at that instant.

  Scenario Outline: A <cloud> cluster and its machine are both deep in backoff
    Given a ready <cloud> cluster "demo"
    And the cloud revokes the credentials of cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And 11 minutes pass
    And <cluster> "demo" has condition CredentialsReady=False
    And <machine> "demo-worker-0" has condition CredentialsReady=False
    And the cloud has no servers
    When I give cluster "demo" new credentials
    Then <cluster> "demo" is ready
    And <machine> "demo-worker-0" has condition CredentialsReady=True
    And the cloud has 1 server

    Examples:
      | cloud   | cluster        | machine        |
      | STACKIT | StackitCluster | StackitMachine |
      | Linode  | LinodeCluster  | LinodeMachine  |
