Feature: STACKIT credentials

  Scenario Outline: A Secret with <flaw> is reported, and its repair is noticed at once
    Given a STACKIT cluster "demo" with no credentials
    When I apply:
      """
      apiVersion: v1
      kind: Secret
      metadata: {name: demo-credentials}
      stringData: <entries>
      """
    Then StackitCluster "demo" has condition CredentialsReady=False with reason CredentialsInvalid
    And StackitCluster "demo" has condition Ready=False with message containing "<message>"
    And StackitCluster "demo" has a Warning event CredentialsInvalid
    And the cloud has received no "create token" calls
    When I give cluster "demo" new credentials
    Then StackitCluster "demo" has condition CredentialsReady=True with reason Available
    And the cloud has 1 load balancer

    Examples:
      | flaw           | entries                                                         | message                       |
      | no key         | {other: x}                                                      | has no serviceaccount.json    |
      | broken JSON    | {serviceaccount.json: "{"}                                      | not a service account key     |
      | no private key | {serviceaccount.json: "{}"}                                     | has no credentials.privateKey |
      | a broken PEM   | {serviceaccount.json: '{"credentials": {"privateKey": "oops"}}'} | not an RSA key                |

  Scenario: A Secret for another project is refused, but a stray newline is not
    Given a ready STACKIT cluster "demo"
    When I patch Secret "demo-credentials" with:
      """
      stringData: {project-id: 99999999-9999-4999-8999-999999999999}
      """
    Then StackitCluster "demo" has condition CredentialsReady=False with message containing "differs from spec.projectID"
    And StackitCluster "demo" satisfies "!self.status.ready && self.status.initialization.provisioned"
    When I patch Secret "demo-credentials" with:
      """
      stringData: {project-id: "${PROJECT_ID}\r\n"}
      """
    Then StackitCluster "demo" is ready

  Scenario Outline: A <status> to "<call>" is blamed on the credentials, and retried
    Given the cloud fails "<call>" with <status>
    And a STACKIT cluster "demo"
    Then StackitCluster "demo" has condition CredentialsReady=False with reason CredentialsInvalid
    And StackitCluster "demo" has condition Ready=False with reason CredentialsInvalid
    And StackitCluster "demo" satisfies "self.status.conditions.all(c, c.reason != 'NetworkNotFound')"
    When the cloud recovers
    Then within 2 minutes StackitCluster "demo" is ready

    Examples:
      | call                 | status |
      | create token         | 400    |
      | get network          | 401    |
      | create load balancer | 403    |

  Scenario Outline: <trouble> is not blamed on the credentials
    Given the cloud fails "<call>" with <status> saying "<text>"
    And a STACKIT cluster "demo"
    Then StackitCluster "demo" has condition Ready=False with message containing "<text>"
    And StackitCluster "demo" has condition CredentialsReady=True

    Examples:
      | trouble                        | call                 | status | text           |
      | An outage of the token service | create token         | 503    | try later      |
      | A spent quota                  | create load balancer | 403    | Quota exceeded |

  Scenario: Credentials revoked under a running cluster are noticed by the periodic check
    Given a ready STACKIT cluster "demo"
    When the cloud revokes the credentials of cluster "demo"
    Then within 10 minutes StackitCluster "demo" has condition CredentialsReady=False
    When I give cluster "demo" new credentials
    Then StackitCluster "demo" is ready

  Scenario: One token serves all controllers until it runs out
    Given a ready STACKIT cluster "demo"
    And I add 1 worker machine to cluster "demo"
    When 50 minutes pass
    Then the cloud has received 1 "create token" call
    And for 20 minutes StackitCluster "demo" is ready
    And the cloud has received 2 "create token" calls

  Scenario: A token that the cloud drops early is renewed without a failure
    Given a ready STACKIT cluster "demo"
    When someone deletes the token in the cloud
    Then for 11 minutes StackitCluster "demo" is ready
    And the cloud has received 2 "create token" calls

  Scenario: A repaired Secret wakes machines too
    Given a ready STACKIT cluster "demo"
    And I give cluster "demo" malformed credentials
    When I add 1 worker machine to cluster "demo"
    Then StackitMachine "demo-worker-0" has condition CredentialsReady=False with reason CredentialsInvalid
    When I give cluster "demo" new credentials
    Then the cloud has 1 server

  Scenario: Another namespace's Secret works only once it admits this one
    Given a STACKIT cluster "landlord/shared" with no credentials
    And I pause Cluster "landlord/shared"
    And I give cluster "landlord/shared" new credentials
    When a STACKIT cluster "tenant/demo" with:
      """
      spec:
        credentialsSecretRef: {name: shared-credentials, namespace: landlord}
      """
    Then StackitCluster "tenant/demo" has condition CredentialsReady=False with message containing "allowed-namespaces"
    And the cloud has received no "create token" calls
    When I patch Secret "landlord/shared-credentials" with:
      """
      metadata:
        annotations:
          infrastructure.cluster.x-k8s.io/allowed-namespaces: other, tenant
      """
    Then StackitCluster "tenant/demo" has condition CredentialsReady=True
    And within 1 minute StackitCluster "tenant/demo" is ready

  Scenario: A deleted Secret is held until the last cluster that uses it is clean
    Given a ready STACKIT cluster "a"
    And a ready STACKIT cluster "b" with:
      """
      spec:
        credentialsSecretRef: {name: a-credentials}
      """
    When I delete Secret "a-credentials"
    And I delete Cluster "a"
    Then within 1 minute Cluster "a" is gone
    And Secret "a-credentials" is being deleted
    And StackitCluster "b" is ready
    When I delete Cluster "b"
    Then within 1 minute Secret "a-credentials" is gone
    And nothing is left in the cloud

  Scenario Outline: A cluster with <kind> credentials from the start can be deleted
    Given a STACKIT cluster "demo" with <kind> credentials
    When I delete Cluster "demo"
    Then within 10 seconds Cluster "demo" is gone

    Examples:
      | kind    |
      | no      |
      | revoked |
