Feature: A lasting error spent the account's rate limit
  Retold from reports about the Hetzner provider. A server could not be created, and
  was asked for again without a break. The retries used up the calls of the whole
  account, and every other cluster in it stopped too.

  What must hold: calls stay within a budget, and other clusters carry on.

  Scenario Outline: A create on <cloud> keeps failing with <status>, in new words each time
    Given a ready <cloud> cluster "broken"
    And I clear the call log
    And the cloud fails "create server" for Cluster "broken" with <status> saying "no capacity, request ${ATTEMPT}"
    When I add 1 worker machine to cluster "broken"
    And 20 minutes pass
    Then the cloud has received at most 15 "create server" calls
    And <machine> "broken-worker-0" has condition Ready=False with message containing "no capacity"
    When a <cloud> cluster "neighbour"
    And I add 1 worker machine to cluster "neighbour"
    Then within 2 minutes <machine> "neighbour-worker-0" is ready
    And the cloud has received at most 120 "*" calls

    Examples:
      | cloud   | machine        | status |
      | STACKIT | StackitMachine | 400    |
      | STACKIT | StackitMachine | 500    |
      | Linode  | LinodeMachine  | 400    |
      | Linode  | LinodeMachine  | 500    |

  Scenario Outline: What is left of the limit on <cloud> is less than one pass needs
    Given the cloud allows <calls> calls per 1 minute
    When a <cloud> cluster "demo" <extra>
    Then within 30 minutes <cluster> "demo" is ready
    When I add 1 control plane machine to cluster "demo"
    Then within 40 minutes Machine "demo-cp-0" is ready
    And the cloud has 1 load balancer
    And the cloud has <servers> servers
    When I delete Cluster "demo"
    Then within 40 minutes Cluster "demo" is gone
    And nothing is left in the cloud

    Examples:
      | cloud   | cluster        | extra          | calls | servers |
      | STACKIT | StackitCluster | with a bastion | 5     | 2       |
      | Linode  | LinodeCluster  |                | 3     | 1       |
