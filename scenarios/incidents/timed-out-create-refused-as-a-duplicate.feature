Feature: A create that timed out, and was then refused as a duplicate
  Retold from reports about the Linode provider. The reply to a create came too
  late, but the resource had been made. Every retry was refused because its label
  was taken, and the object never became ready.

  What must hold: the resource is recognised as ours and adopted.

  Lists lag here for longer than the operator waits, so that a retry really is sent and refused.

  Scenario Outline: A load balancer on <cloud>
    Given the cloud holds "create load balancer" for 5 minutes
    And the cloud hides new load balancers for 4 minutes
    And from now on the cloud has at most 1 load balancer
    When a <cloud> cluster "demo"
    Then within 31 seconds <cluster> "demo" has condition Ready=False with message containing "timed out"
    And within 7 minutes <cluster> "demo" is ready
    And the cloud has received at least 2 "create load balancer" calls
    And the endpoint of cluster "demo" is the address of its load balancer
    When I delete Cluster "demo"
    Then within 1 minute nothing is left in the cloud

    Examples:
      | cloud   | cluster        |
      | STACKIT | StackitCluster |
      | Linode  | LinodeCluster  |

  Scenario: A Linode instance
    Given a ready Linode cluster "demo"
    And the cloud holds "create server" for 5 minutes
    And the cloud hides new servers for 4 minutes
    And from now on the cloud has at most 1 server
    When I add 1 worker machine to cluster "demo"
    Then within 8 minutes LinodeMachine "demo-worker-0" is ready
    And the cloud has received at least 2 "create server" calls
    When I delete Machine "demo-worker-0"
    Then within 1 minute the cloud has no servers

  Scenario Outline: A <kind>
    Given the cloud holds "create <resource>" for 5 minutes
    And the cloud hides new <resource>s for 4 minutes
    And from now on the cloud has at most 1 <resource>
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: <kind>
      metadata: {name: demo}
      spec: <spec>
      """
    Then within 7 minutes <kind> "demo" is ready
    And the cloud has received at least 2 "create <resource>" calls
    When I delete <kind> "demo"
    Then nothing is left in the cloud

    Examples:
      | kind           | resource | spec             |
      | LinodeVPC      | network  | {region: us-ord} |
      | LinodeFirewall | firewall | {enabled: true}  |
