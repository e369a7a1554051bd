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
      | the cloud hides new load balancers for 1 minute                     |
      | the cloud hides new load balancer ports for 1 minute                |
      | the cloud hides new load balancer targets for 1 minute              |
      | the cloud hides new servers for 1 minute                            |
      | the cloud holds "create load balancer" for 1 minute                 |
      | the cloud holds "create server" for 1 minute                        |
      | the cloud allows 10 calls per 1 minute                              |
      | the operator's cache of LinodeMachine lags by 30 seconds            |
      | the API server fails the 2nd write to LinodeCluster with 500        |
      | the API server fails the 2nd status write to LinodeCluster with 500 |
      | the API server fails the 2nd write to LinodeMachine with 500        |
      | the API server fails the 2nd status write to LinodeMachine with 500 |

  Scenario: A NodeBalancer that no read has shown is not leaked
    Given the cloud hides new load balancers for 1 minute
    And the cloud loses the reply to "create load balancer"
    And a Linode cluster "demo"
    When I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: Nor is an instance
    Given a ready Linode cluster "demo"
    And the cloud hides new servers for 5 minutes
    And I add 1 worker machine to cluster "demo"
    When I delete Machine "demo-worker-0"
    Then within 6 minutes Machine "demo-worker-0" is gone
    And the cloud has no servers

  Scenario: Records that are slow to show up are not made twice
    Given someone creates a DNS zone "example.com" in the Linode cloud
    And the cloud hides new DNS records for 30 seconds
    And a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: dns, dnsRootDomain: example.com}}
      """
    When I add 1 control plane machine to cluster "demo"
    Then for 3 minutes the cloud has 3 DNS records
    And LinodeCluster "demo" is ready

  Scenario: A rate limit is waited out, whatever wakes the cluster meanwhile
    Given the cloud allows 4 calls per 10 minutes
    And a Linode cluster "demo"
    Then LinodeCluster "demo" has condition Ready=False with message containing "429"
    When I clear the call log
    And I give cluster "demo" new credentials
    Then for 9 minutes the cloud has received no "*" calls
    And within 2 minutes LinodeCluster "demo" is ready

  Scenario: A spent quota is reported, and room is used once there is some
    Given the cloud has a quota of 1 load balancer
    And a ready Linode cluster "first"
    And a Linode cluster "second"
    Then LinodeCluster "second" has condition Ready=False with reason CreateError
    When I delete Cluster "first"
    Then within 5 minutes LinodeCluster "second" is ready
