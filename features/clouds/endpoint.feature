Feature: Waiting for the endpoint, on every cloud

  Scenario Outline: The cluster and its machines wait for the load balancer's address
    Given the cloud takes 45 seconds to create load balancers
    And a <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    Then <cluster> "demo" has condition Ready=False with reason Provisioning
    And for 44 seconds Cluster "demo" satisfies "!has(self.spec.controlPlaneEndpoint)"
    And <cluster> "demo" is not ready
    And the cloud has no servers
    And within 15 seconds <cluster> "demo" is ready
    And the endpoint of cluster "demo" is the address of its load balancer
    And the cloud has received 1 "create load balancer" call
    And within 5 minutes Machine "demo-cp-0" is ready
    And the operator is quiet for 30 minutes

    Examples:
      | cloud   | cluster        |
      | STACKIT | StackitCluster |
      | Linode  | LinodeCluster  |

  Scenario Outline: An outage delays the endpoint and no more
    Given the cloud fails "create load balancer" with 500 for 2 minutes
    And a <cloud> cluster "demo"
    Then for 2 minutes <cluster> "demo" is not ready
    And within 10 minutes <cluster> "demo" is ready
    And the endpoint of cluster "demo" is the address of its load balancer
    And the cloud has 1 load balancer

    Examples:
      | cloud   | cluster        |
      | STACKIT | StackitCluster |
      | Linode  | LinodeCluster  |
