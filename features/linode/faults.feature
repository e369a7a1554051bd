Feature: Linode clusters and machines when reads lag, writes fail or calls are limited

  Scenario Outline: A cluster and its machine come up once each although <trouble>
    Given <trouble>
    And a ready Linode cluster "demo"
    When I add 1 control plane machine to cluster "demo"
    Then within 10 minutes LinodeMachine "demo-cp-0" is ready
    And within 5 minutes the cloud has 1 load balancer target
    And for 1 minute the cloud has 1 load balancer target
    And the cloud has 1 load balancer
    And the cloud has 1 server

    Examples:
      | trouble                                                             |
      | the operator's cache of LinodeMachine lags by 30 seconds            |
      | the API server fails the 2nd write to LinodeCluster with 500        |
      | the API server fails the 2nd status write to LinodeCluster with 500 |
      | the API server fails the 2nd write to LinodeMachine with 500        |
      | the API server fails the 2nd status write to LinodeMachine with 500 |
