Feature: Declaring the control plane initialized
  Cluster API's own controller writes the condition as False until it finds it True.
  Here it always gets there first.

  Background:
    Given the operator stops
    And an OpenShift cluster "demo" on "AWS"
    And I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo, namespace: openshift-cluster-api}
      spec:
        infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSCluster, name: demo}
        controlPlaneEndpoint: {host: api-int.demo.example, port: 6443}
      """
    And Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=False with reason NotInitialized

  Scenario: A False condition becomes True in both lists, and stays so
    When the operator starts
    Then for 11 minutes Cluster "openshift-cluster-api/demo" matches:
      """
      status:
        conditions: [{type: ControlPlaneInitialized, status: "True", reason: Initialized}]
        deprecated:
          v1beta1:
            conditions: [{type: ControlPlaneInitialized, status: "True", reason: null, severity: null}]
      """
    And Cluster "openshift-cluster-api/demo" is not ready
    And the operator restarts
    And the operator is quiet for 1 minute

  Scenario: The condition is put back when only the deprecated list still has it
    Given the operator starts
    When I patch Cluster "openshift-cluster-api/demo" with:
      """
      status: {conditions: null}
      """
    Then Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True

  Scenario: The condition is put back when only the deprecated list lacks it
    Given the operator starts
    When I patch Cluster "openshift-cluster-api/demo" with:
      """
      status: {deprecated: null}
      """
    Then Cluster "openshift-cluster-api/demo" satisfies "self.status.deprecated.v1beta1.conditions.exists(c, c.type == 'ControlPlaneInitialized' && c.status == 'True')"

  Scenario: A condition that someone writes between the read and the patch survives
    Given the API server fails status writes to Cluster with 500 for 1 second
    And the operator starts
    And Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=False
    And the operator's cache of Cluster lags by 20 seconds
    When I patch Cluster "openshift-cluster-api/demo" with:
      """
      status:
        conditions:
          - {type: Audited, status: "True", reason: Audited, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}
      """
    Then from now on Cluster "openshift-cluster-api/demo" has condition Audited=True
    And within 25 seconds Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True

  Scenario: A lost race is tried again, and not reported
    Given the API server fails status writes to Cluster with 409 twice
    And from now on there are no ClusterOperator objects matching:
      """
      status:
        conditions: [{type: Degraded, status: "True"}]
      """
    When the operator starts
    Then within 2 seconds Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True

  Scenario Outline: A Cluster that is paused by its <how> is not written
    Given I patch Cluster "openshift-cluster-api/demo" with:
      """
      <pause>
      """
    When the operator starts
    Then ClusterOperator "cluster-api" has condition Progressing=True with reason ClusterPaused
    And for 11 minutes Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=False
    When I patch Cluster "openshift-cluster-api/demo" with:
      """
      {spec: {paused: false}, metadata: {annotations: null}}
      """
    Then Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True
    And ClusterOperator "cluster-api" has condition Progressing=False

    Examples:
      | how        | pause                                                  |
      | spec       | spec: {paused: true}                                   |
      | annotation | metadata: {annotations: {cluster.x-k8s.io/paused: ""}} |

  Scenario: A Cluster that is being deleted is not written
    Given I patch AWSCluster "openshift-cluster-api/demo" with:
      """
      metadata: {finalizers: [example.com/hold]}
      """
    And I delete Cluster "openshift-cluster-api/demo"
    When the operator starts
    Then ClusterOperator "cluster-api" has condition Progressing=True with reason ClusterDeleting
    And Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=False
