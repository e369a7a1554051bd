Feature: An endpoint from outside

  Scenario Outline: Without a load balancer the given endpoint is used, <case>
    Given a STACKIT cluster "demo" with:
      """
      spec:
        apiServerLoadBalancer: {enabled: false}
        controlPlaneEndpoint: <endpoint>
      """
    Then StackitCluster "demo" is ready
    And StackitCluster "demo" has condition LoadBalancerReady=True with reason Skipped
    And StackitCluster "demo" satisfies "self.status.apiServerEndpoint.port == <port>"
    And Cluster "demo" matches:
      """
      spec:
        controlPlaneEndpoint: {host: api.example.com, port: <port>}
      """
    And the cloud has received no writes

    Examples:
      | case                  | endpoint                           | port |
      | with its port         | {host: api.example.com, port: 443} | 443  |
      | with the default port | {host: api.example.com}            | 6443 |

  Scenario: Control plane machines need no load balancer, nor does deletion need the right to one
    Given the cloud fails "* load balancer" with 403
    And a STACKIT cluster "demo" with:
      """
      spec:
        apiServerLoadBalancer: {enabled: false}
        controlPlaneEndpoint: {host: api.example.com}
      """
    When I add 1 control plane machine to cluster "demo"
    Then within 2 minutes StackitMachine "demo-cp-0" is ready
    When I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A load balancer that was never recorded goes when it is switched off
    Given the operator crashes after "create load balancer"
    And a STACKIT cluster "demo"
    When I patch StackitCluster "demo" with:
      """
      spec:
        apiServerLoadBalancer: {enabled: false}
        controlPlaneEndpoint: {host: api.example.com}
      """
    And the operator starts
    Then within 1 minute StackitCluster "demo" is ready
    And nothing is left in the cloud
