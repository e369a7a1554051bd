Feature: Ready, with a port and no host
  Retold from reports about the Hetzner provider. The endpoint had its port but not
  yet its host, which passed for being set. The cluster was declared ready, and
  Cluster API went on with an endpoint that led nowhere.

  What must hold: never, at any moment.

  Scenario Outline: On <cloud> the address comes late, and the first try to store it fails
    Given the cloud takes 30 seconds to create load balancers
    And a <cloud> cluster "demo" with:
      """
      spec: {controlPlaneEndpoint: {port: 6443}}
      """
    And from now on <cluster> "demo" satisfies "!self.status.ready || self.spec.controlPlaneEndpoint.host != ''"
    And from now on Cluster "demo" satisfies "!has(self.status.initialization) || !has(self.status.initialization.infrastructureProvisioned) || self.spec.controlPlaneEndpoint.host != ''"
    When 25 seconds pass
    And the API server fails the 1st write to <cluster> with 500
    Then within 1 minute <cluster> "demo" is ready
    And Cluster "demo" satisfies "self.status.initialization.infrastructureProvisioned"
    And the endpoint of cluster "demo" is the address of its load balancer

    Examples:
      | cloud   | cluster        |
      | STACKIT | StackitCluster |
      | Linode  | LinodeCluster  |
