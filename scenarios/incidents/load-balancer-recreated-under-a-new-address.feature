Feature: A deleted load balancer was recreated under a new address
  Retold from reports about the DigitalOcean provider. The controller replaced a
  missing load balancer and reported the cluster ready. The new one had another
  address, which no certificate or kubeconfig knew.

  What must hold: the published endpoint stays, and the cluster is not ready.

  Scenario Outline: The loss is reported on <cloud>, even once a move has wiped the status
    Given a ready <cloud> cluster "demo"
    And I remember "self.spec.controlPlaneEndpoint.host" of Cluster "demo" as "host"
    And from now on the cloud has received 1 "create load balancer" call
    When someone deletes the load balancer in the cloud
    Then within 10 minutes <cluster> "demo" has condition Ready=False with reason <reason>
    When I move cluster "demo"
    Then for 5 minutes <cluster> "demo" has condition Ready=False with reason <reason>
    And <cluster> "demo" satisfies "self.spec.controlPlaneEndpoint.host == '${host}'"
    And Cluster "demo" satisfies "self.spec.controlPlaneEndpoint.host == '${host}'"

    Examples:
      | cloud   | cluster        | reason           |
      | STACKIT | StackitCluster | LoadBalancerLost |
      | Linode  | LinodeCluster  | NotFound         |
