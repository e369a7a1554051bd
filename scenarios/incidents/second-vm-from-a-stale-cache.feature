Feature: A second VM from a stale cache
  Retold from reports about OpenShift's machine API. A reconcile made a VM and
  stored its ID. The next one read the machine from a cache that had not seen that
  write, found no VM in the cloud's list either, and made another.

  What must hold: one server, with the cache lagging and the cloud's lists too.

  Scenario Outline: The <machine> is reconciled again while both are behind
    Given a ready <cloud> cluster "demo"
    And I add 1 worker machine to cluster "demo" with no bootstrap data
    And the operator's cache of <machine> lags by 45 seconds
    And the cloud hides new servers for 1 minute
    And from now on the cloud has received at most 1 "create server" call
    When I give Machine "demo-worker-0" bootstrap data
    Then the cloud has 1 server
    When I patch Machine "demo-worker-0" with:
      """
      metadata: {labels: {team: red}}
      """
    Then within 3 minutes <machine> "demo-worker-0" is ready

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |
