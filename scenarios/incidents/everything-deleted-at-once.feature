Feature: Everything was deleted at once
  Retold from reports about the STACKIT provider. A cluster's manifests were deleted
  in one command. The infrastructure cluster went first, the machines could no
  longer find their project and credentials, and their VMs ran on for days.

  What must hold: every order of deletion ends with an empty cloud.

  Scenario Outline: On <cloud>: <first>, then <second>, then <third>
    Given a ready <cloud> cluster "demo"
    And the cloud takes 15 seconds to delete servers
    And I add 1 worker machine to cluster "demo"
    And the cloud has 1 server
    When I delete Secret "demo-credentials"
    And I delete <first>
    And I delete <second>
    And I delete <third>
    Then within 2 minutes Cluster "demo" is gone
    And the cloud has received in order:
      | delete server        |
      | delete load balancer |
    And nothing is left in the cloud
    And Secret "demo-credentials" is gone

    Examples:
      | cloud   | first                          | second                         | third                          |
      | STACKIT | StackitCluster "demo"          | StackitMachine "demo-worker-0" | Cluster "demo"                 |
      | STACKIT | StackitCluster "demo"          | Cluster "demo"                 | StackitMachine "demo-worker-0" |
      | STACKIT | StackitMachine "demo-worker-0" | StackitCluster "demo"          | Cluster "demo"                 |
      | STACKIT | StackitMachine "demo-worker-0" | Cluster "demo"                 | StackitCluster "demo"          |
      | STACKIT | Cluster "demo"                 | StackitCluster "demo"          | StackitMachine "demo-worker-0" |
      | STACKIT | Cluster "demo"                 | StackitMachine "demo-worker-0" | StackitCluster "demo"          |
      | Linode  | LinodeCluster "demo"           | LinodeMachine "demo-worker-0"  | Cluster "demo"                 |
      | Linode  | LinodeCluster "demo"           | Cluster "demo"                 | LinodeMachine "demo-worker-0"  |
      | Linode  | LinodeMachine "demo-worker-0"  | LinodeCluster "demo"           | Cluster "demo"                 |
      | Linode  | LinodeMachine "demo-worker-0"  | Cluster "demo"                 | LinodeCluster "demo"           |
      | Linode  | Cluster "demo"                 | LinodeCluster "demo"           | LinodeMachine "demo-worker-0"  |
      | Linode  | Cluster "demo"                 | LinodeMachine "demo-worker-0"  | LinodeCluster "demo"           |
