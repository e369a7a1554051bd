Feature: An endpoint that the user gives

  Scenario Outline: An external load balancer is waited for, on the <kind>
    Given a Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: external}}
      """
    Then for 11 minutes LinodeCluster "demo" has condition Ready=False with reason WaitingForEndpoint
    When I patch <kind> "demo" with:
      """
      spec: {controlPlaneEndpoint: {host: api.example.com, port: 443}}
      """
    Then LinodeCluster "demo" is ready
    And Cluster "demo" matches:
      """
      spec: {controlPlaneEndpoint: {host: api.example.com, port: 443}}
      status: {initialization: {infrastructureProvisioned: true}}
      """
    When I delete Cluster "demo"
    Then Cluster "demo" is gone
    And the cloud has received no "*" calls

    Examples:
      | kind          |
      | LinodeCluster |
      | Cluster       |

  Scenario: A name of the user's stays the endpoint, with a NodeBalancer to point it at
    Given a ready Linode cluster "demo" with:
      """
      spec: {controlPlaneEndpoint: {host: api.example.com}}
      """
    Then the cloud has 1 load balancer
    And LinodeCluster "demo" matches:
      """
      spec:
        controlPlaneEndpoint: {host: api.example.com, port: 6443}
        network: {loadBalancerType: NodeBalancer}
      """

  Scenario: An address that no NodeBalancer can have is reported, and the type is not rewritten
    Given a Linode cluster "demo" with:
      """
      spec: {controlPlaneEndpoint: {host: 192.0.2.1, port: 6443}}
      """
    Then LinodeCluster "demo" has condition Ready=False with message containing "use the type external"
    And LinodeCluster "demo" satisfies "self.spec.network.loadBalancerType == 'NodeBalancer'"
    And the cloud has received no writes
