Feature: Linode credentials

  Scenario Outline: A cluster with <kind> credentials recovers the moment they are put right
    Given a Linode cluster "demo" with <kind> credentials
    Then LinodeCluster "demo" has condition CredentialsReady=False with reason CredentialsInvalid
    And LinodeCluster "demo" has condition Ready=False with message containing "<cause>"
    And for 20 minutes the cloud has received at most 10 "*" calls
    When I give cluster "demo" new credentials
    Then LinodeCluster "demo" has condition CredentialsReady=True
    And LinodeCluster "demo" is ready

    Examples:
      | kind      | cause          |
      | no        | does not exist |
      | malformed | apiToken       |
      | revoked   | 401            |

  Scenario: A cluster that names no Secret uses the manager's token
    Given a Linode cluster "demo" with:
      """
      spec: {credentialsRef: null}
      """
    Then LinodeCluster "demo" is ready
    And Secret "demo-credentials" satisfies "!has(self.metadata.finalizers)"

  Scenario: The Secret is held until the cloud is clean
    Given a ready Linode cluster "demo"
    And I add 1 worker machine to cluster "demo"
    When I delete Secret "demo-credentials"
    Then Secret "demo-credentials" matches:
      """
      metadata:
        finalizers: [linodecluster.infrastructure.cluster.x-k8s.io/default.demo]
      """
    When I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And Secret "demo-credentials" is gone
    And nothing is left in the cloud

  Scenario Outline: The Secret is held <when> too
    Given a Linode cluster "demo" with:
      """
      spec: <spec>
      """
    When I delete Secret "demo-credentials"
    Then Secret "demo-credentials" is being deleted
    When I delete Cluster "demo"
    Then within 1 minute Secret "demo-credentials" is gone

    Examples:
      | when                  | spec                                                                                   |
      | with a given endpoint | {network: {loadBalancerType: external}, controlPlaneEndpoint: {host: api.example.com}} |
      | during preflight      | {vpcRef: {name: missing}}                                                              |

  Scenario: A replaced Secret is let go, and a token may end in a newline
    Given a ready Linode cluster "demo"
    And I apply:
      """
      apiVersion: v1
      kind: Secret
      metadata: {name: rotated}
      stringData: {apiToken: "${CLOUD_TOKEN}\r\n"}
      """
    When I patch LinodeCluster "demo" with:
      """
      spec: {credentialsRef: {name: rotated}}
      """
    Then LinodeCluster "demo" is ready
    And Secret "rotated" satisfies "size(self.metadata.finalizers) == 1"
    And Secret "demo-credentials" satisfies "!has(self.metadata.finalizers)"

  Scenario: A cluster that never had credentials is deleted without any
    Given a Linode cluster "demo" with no credentials
    When I delete Cluster "demo"
    Then Cluster "demo" is gone

  Scenario: An external cluster is deleted without any
    Given a ready Linode cluster "demo" with:
      """
      spec: {network: {loadBalancerType: external}, controlPlaneEndpoint: {host: api.example.com}}
      """
    When I give cluster "demo" malformed credentials
    And I delete Cluster "demo"
    Then Cluster "demo" is gone

  Scenario: Deletion waits for working credentials
    Given a ready Linode cluster "demo"
    When the cloud revokes the credentials of cluster "demo"
    And I delete Cluster "demo"
    Then for 10 minutes LinodeCluster "demo" has condition Ready=False with reason Deleting
    And LinodeCluster "demo" has condition CredentialsReady=False
    When I give cluster "demo" new credentials
    Then within 1 minute Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: Deletion ends although its last write fails after the Secret has gone
    Given a ready Linode cluster "demo"
    And I delete Secret "demo-credentials"
    And the API server fails the 2nd write to LinodeCluster with 500
    When I delete Cluster "demo"
    Then Secret "demo-credentials" is gone
    And within 10 seconds Cluster "demo" is gone

  Scenario: A Secret that cannot be read for a while leaves the cluster provisioned
    Given a ready Linode cluster "demo"
    And from now on LinodeCluster "demo" satisfies "self.status.initialization.provisioned"
    When the API server fails reads of Secret with 500
    Then within 10 minutes LinodeCluster "demo" is not ready
    And LinodeCluster "demo" satisfies "!self.status.ready"
    When the API server recovers
    Then within 10 seconds LinodeCluster "demo" is ready

  Scenario: A machine uses its cluster's credentials, unless it has its own
    Given a ready Linode cluster "demo"
    And I apply:
      """
      apiVersion: v1
      kind: Secret
      metadata: {name: own}
      stringData: {apiToken: "${CLOUD_TOKEN}"}
      """
    And the cloud revokes the credentials of cluster "demo"
    When I add 1 control plane machine to cluster "demo"
    And I add 1 worker machine to cluster "demo" with:
      """
      spec: {credentialsRef: {name: own}}
      """
    Then LinodeMachine "demo-cp-0" has condition CredentialsReady=False
    And the cloud has 1 server
    And Secret "own" satisfies "self.metadata.finalizers == ['linodemachine.infrastructure.cluster.x-k8s.io/default.demo-worker-0']"
    When I give cluster "demo" new credentials
    Then the cloud has 2 servers
    When I delete Machine "demo-worker-0"
    Then within 1 minute Secret "own" satisfies "!has(self.metadata.finalizers)"
