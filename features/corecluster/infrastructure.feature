Feature: Reading the Infrastructure object

  Scenario: The controller is idle until there is an Infrastructure named "cluster"
    Given I apply:
      """
      apiVersion: config.openshift.io/v1
      kind: Infrastructure
      metadata: {name: another}
      spec: {}
      status: {infrastructureName: another}
      ---
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: cluster-api}
      spec: {}
      """
    Then the operator is quiet for 15 minutes
    And ClusterOperator "cluster-api" satisfies "!has(self.status)"
    When an OpenShift cluster "demo" on "AWS"
    Then ClusterOperator "cluster-api" has condition Available=True

  # The Cluster is made in a reconcile of the ClusterOperator, and must outlive it.
  @allow-leak
  Scenario: The controller falls idle when the Infrastructure goes
    Given an OpenShift cluster "demo" on "AWS"
    When I delete Infrastructure "cluster"
    And I delete ClusterOperator "cluster-api"
    Then for 11 minutes ClusterOperator "cluster-api" is gone
    And Cluster "openshift-cluster-api/demo" exists

  Scenario: A start with neither a ClusterOperator nor a Cluster makes both
    Given the operator stops
    And an OpenShift cluster "demo" on "AWS"
    When the operator starts
    Then Cluster "openshift-cluster-api/demo" exists
    And ClusterOperator "cluster-api" has condition Available=True

  Scenario Outline: The URL <url> gives the endpoint
    Given an OpenShift cluster "demo" on "AWS" with:
      """
      status: {apiServerInternalURI: "<url>"}
      """
    Then Cluster "openshift-cluster-api/demo" matches:
      """
      spec:
        controlPlaneEndpoint: {host: "<host>", port: <port>}
      """
    And ClusterOperator "cluster-api" has condition Degraded=False

    Examples:
      | url                          | host                 | port |
      | https://api-int.demo.example | api-int.demo.example | 443  |
      | https://[2001:db8::1]:6443   | 2001:db8::1          | 6443 |

  Scenario Outline: With <status> the cause is reported, and a correction is seen at once
    Given an OpenShift cluster "demo" on "AWS" with:
      """
      status: {<status>}
      """
    Then ClusterOperator "cluster-api" has condition Degraded=True with message containing "<cause>"
    And ClusterOperator "cluster-api" has condition CoreClusterControllerDegraded=True with reason InvalidInfrastructure
    And there are no Cluster objects
    When I patch Infrastructure "cluster" with:
      """
      status:
        infrastructureName: demo
        platformStatus: {type: AWS}
        apiServerInternalURI: https://api-int.demo.example:6443
      """
    Then Cluster "openshift-cluster-api/demo" exists
    And ClusterOperator "cluster-api" has condition Degraded=False

    Examples:
      | status                                             | cause                                        |
      | infrastructureName: ''                             | infrastructureName of the Infrastructure is  |
      | infrastructureName: a/b                            | not a valid name                             |
      | platformStatus: null                               | platformStatus of the Infrastructure is not  |
      | apiServerInternalURI: ''                           | apiServerInternalURI of the Infrastructure   |
      | apiServerInternalURI: 'demo.example:6443'          | does not start with the scheme               |
      | apiServerInternalURI: 'https://:6443'              | has no host                                  |
      | apiServerInternalURI: 'https://demo.example:0'     | port 0, which is not between 1 and 65535     |
      | apiServerInternalURI: 'https://demo.example:65536' | port 65536, which is not between 1 and 65535 |

  Scenario: A watch filter applies to the Infrastructure
    Given the operator runs with the watch filter "blue"
    And an OpenShift cluster "demo" on "AWS"
    Then there are no ClusterOperator objects
    And there are no Cluster objects
    When I patch Infrastructure "cluster" with:
      """
      metadata:
        labels: {cluster.x-k8s.io/watch-filter: blue}
      """
    Then Cluster "openshift-cluster-api/demo" exists
