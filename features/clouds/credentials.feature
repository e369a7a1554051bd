Feature: Credential failure, on every cloud

  Scenario Outline: A cluster with <fault> credentials recovers the instant they are put right
    Given a <cloud> cluster "demo" with <fault> credentials
    Then <cluster> "demo" has condition CredentialsReady=False with reason CredentialsInvalid
    And <cluster> "demo" has condition Ready=False
    And for 30 minutes the cloud has no load balancers
    And the cloud has received at most 30 "*" calls
    When I give cluster "demo" new credentials
    Then <cluster> "demo" has condition CredentialsReady=True
    And the cloud has 1 load balancer
    And within 1 minute <cluster> "demo" is ready

    Examples:
      | cloud   | cluster        | fault     |
      | STACKIT | StackitCluster | no        |
      | STACKIT | StackitCluster | malformed |
      | STACKIT | StackitCluster | revoked   |
      | Linode  | LinodeCluster  | no        |
      | Linode  | LinodeCluster  | malformed |
      | Linode  | LinodeCluster  | revoked   |

  Scenario Outline: Revoked credentials are noticed, spare the neighbour, and hold a deletion
    Given a ready <cloud> cluster "demo"
    And a ready <cloud> cluster "neighbour"
    And from now on <cluster> "neighbour" is ready
    When the cloud revokes the credentials of cluster "demo"
    Then within 10 minutes <cluster> "demo" has condition CredentialsReady=False
    When I delete Cluster "demo"
    Then for 30 minutes <cluster> "demo" is being deleted
    When I give cluster "demo" new credentials
    Then within 5 minutes Cluster "demo" is gone
    And the cloud has no load balancers for Cluster "demo"

    Examples:
      | cloud   | cluster        |
      | STACKIT | StackitCluster |
      | Linode  | LinodeCluster  |
