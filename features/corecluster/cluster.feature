Feature: The life of the Cluster

  Scenario: A late infrastructure cluster is waited for, and found within seconds
    Given an OpenShift cluster "demo" on "AWS" with no infrastructure cluster
    And from now on ClusterOperator "cluster-api" has condition Degraded=False
    Then ClusterOperator "cluster-api" has condition Progressing=True with reason WaitingForInfrastructureCluster
    And the operator is quiet for 6 minutes
    And there are no Cluster objects
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo, namespace: openshift-cluster-api}
      """
    Then within 10 seconds Cluster "openshift-cluster-api/demo" exists
    And ClusterOperator "cluster-api" has condition Progressing=False with reason AsExpected

  Scenario: A deleted Cluster is reported, and made again once there is a new infrastructure cluster
    Given an OpenShift cluster "demo" on "AWS"
    And I patch AWSCluster "openshift-cluster-api/demo" with:
      """
      metadata: {finalizers: [example.com/hold]}
      """
    And from now on ClusterOperator "cluster-api" has condition Degraded=False
    When I delete Cluster "openshift-cluster-api/demo"
    Then ClusterOperator "cluster-api" has condition Progressing=True with reason ClusterDeleting
    When I patch AWSCluster "openshift-cluster-api/demo" with:
      """
      metadata: {finalizers: null}
      """
    Then within 1 minute Cluster "openshift-cluster-api/demo" is gone
    And ClusterOperator "cluster-api" has condition Progressing=True with reason WaitingForInfrastructureCluster
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo, namespace: openshift-cluster-api}
      """
    Then within 10 seconds Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True

  Scenario: No Cluster is made for an infrastructure cluster that is being deleted
    Given the operator stops
    And an OpenShift cluster "demo" on "AWS"
    And I patch AWSCluster "openshift-cluster-api/demo" with:
      """
      metadata: {finalizers: [example.com/hold]}
      """
    And I delete AWSCluster "openshift-cluster-api/demo"
    When the operator starts
    Then ClusterOperator "cluster-api" has condition Progressing=True with message containing "is being deleted"
    And there are no Cluster objects

  Scenario: A Cluster that the cache has not seen yet is no failure
    Given the operator's cache of Cluster lags by 30 seconds
    And an OpenShift cluster "demo" on "AWS"
    And from now on ClusterOperator "cluster-api" has condition Degraded=False
    When I patch ClusterOperator "cluster-api" with:
      """
      status: {versions: null}
      """
    Then within 2 seconds ClusterOperator "cluster-api" satisfies "size(self.status.versions) == 1"
    And for 1 minute Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True

  Scenario Outline: An existing Cluster with <what> is reported and left as it is
    Given the operator stops
    And an OpenShift cluster "demo" on "AWS"
    And I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo, namespace: openshift-cluster-api}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: <kind>, name: <name>}
        controlPlaneEndpoint: {host: <host>, port: <port>}
      """
    When the operator starts
    Then ClusterOperator "cluster-api" has condition Degraded=True with message containing "<message>"
    And ClusterOperator "cluster-api" has condition CoreClusterControllerDegraded=True with reason ClusterMismatch
    And the operator is quiet for 1 minute
    And Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=False
    And Cluster "openshift-cluster-api/demo" satisfies "self.metadata.generation == 1"

    Examples:
      | what         | kind       | name  | host                 | port | message                  |
      | another host | AWSCluster | demo  | api.demo.example     | 6443 | api.demo.example:6443    |
      | another port | AWSCluster | demo  | api-int.demo.example | 443  | api-int.demo.example:443 |
      | another kind | GCPCluster | demo  | api-int.demo.example | 6443 | GCPCluster               |
      | another name | AWSCluster | other | api-int.demo.example | 6443 | other                    |

  Scenario: A Cluster whose infrastructure cluster has gone is reported until there is one again
    Given an OpenShift cluster "demo" on "AWS"
    And within 1 minute Cluster "openshift-cluster-api/demo" has condition InfrastructureReady=True
    When I delete AWSCluster "openshift-cluster-api/demo"
    Then ClusterOperator "cluster-api" has condition Degraded=True with message containing "AWSCluster openshift-cluster-api/demo does not exist"
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
      kind: AWSCluster
      metadata: {name: demo, namespace: openshift-cluster-api}
      """
    Then within 30 seconds ClusterOperator "cluster-api" has condition Degraded=False

  Scenario: Clusters of another name or namespace are left alone
    Given an OpenShift cluster "demo" on "AWS"
    When I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: other, namespace: openshift-cluster-api}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: other}
      ---
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
      """
    Then Cluster "openshift-cluster-api/other" has condition ControlPlaneInitialized=False
    And Cluster "demo" has condition ControlPlaneInitialized=False
    And ClusterOperator "cluster-api" has condition Degraded=False
