Feature: The ClusterOperator's status

  Scenario Outline: The healthy status is <what>
    Given an OpenShift cluster "demo" on "AWS"
    When I patch ClusterOperator "cluster-api" with:
      """
      <patch>
      """
    Then ClusterOperator "cluster-api" matches:
      """
      status:
        conditions:
          - {type: Available, status: "True", reason: AsExpected, message: The Cluster API operator is available at 4.22.0}
          - {type: Progressing, status: "False", reason: AsExpected, message: null}
          - {type: Degraded, status: "False", reason: AsExpected, message: null}
          - {type: Upgradeable, status: "True", reason: AsExpected, message: null}
      """
    And ClusterOperator "cluster-api" satisfies "self.status.versions == [{'name': 'operator', 'version': '4.22.0'}]"
    And ClusterOperator "cluster-api" satisfies "self.status.relatedObjects.map(o, [o.group, o.resource, o.name]) == [['', 'namespaces', 'openshift-cluster-api'], ['config.openshift.io', 'clusteroperators', 'cluster-api'], ['', 'namespaces', 'openshift-cluster-api'], ['', 'serviceaccounts', 'cluster-capi-operator'], ['', 'configmaps', 'cluster-capi-operator-images'], ['apps', 'deployments', 'cluster-capi-operator']]"
    And the operator is quiet for 11 minutes

    Examples:
      | what                         | patch                                                                                                  |
      | written once                 | metadata: {labels: {seen: "yes"}}                                                                      |
      | restored after a wipe        | status: {conditions: null, versions: null, relatedObjects: null}                                       |
      | restored after an edit       | status: {conditions: [{type: Available, status: "False", lastTransitionTime: "2025-01-01T00:00:00Z"}]} |
      | restored over an old version | status: {versions: [{name: operator, version: 4.21.0}, {name: other, version: "1"}]}                   |

  Scenario: A deleted ClusterOperator is made again, and another is left alone
    Given an OpenShift cluster "demo" on "AWS"
    And I apply:
      """
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: dns}
      spec: {}
      """
    When I delete ClusterOperator "cluster-api"
    Then ClusterOperator "cluster-api" has condition Available=True
    And ClusterOperator "dns" satisfies "!has(self.status)"

  Scenario: Other conditions are kept, and a transition time moves only with the status
    Given an OpenShift cluster "demo" on "AWS"
    When I patch ClusterOperator "cluster-api" with:
      """
      status:
        conditions:
          - {type: InstallerControllerAvailable, status: "True", lastTransitionTime: "2001-01-01T00:00:00Z"}
          - {type: Available, status: "True", reason: Old, lastTransitionTime: "2001-01-01T00:00:00Z"}
          - {type: Progressing, status: "True", lastTransitionTime: "2001-01-01T00:00:00Z"}
      """
    Then ClusterOperator "cluster-api" matches:
      """
      status:
        conditions:
          - {type: InstallerControllerAvailable, status: "True", lastTransitionTime: "2001-01-01T00:00:00Z"}
          - {type: Available, reason: AsExpected, lastTransitionTime: "2001-01-01T00:00:00Z"}
      """
    And ClusterOperator "cluster-api" satisfies "self.status.conditions.exists(c, c.type == 'Progressing' && c.status == 'False' && !c.lastTransitionTime.startsWith('2001'))"

  Scenario Outline: Failing <requests> are reported as Degraded until they work again
    Given the API server fails <requests> with 500
    And an OpenShift cluster "demo" on "AWS"
    Then ClusterOperator "cluster-api" has condition Degraded=True with reason SyncingFailed and message containing "injected fault"
    And ClusterOperator "cluster-api" has condition Upgradeable=False with reason AsExpected
    And ClusterOperator "cluster-api" has condition Available=False
    And ClusterOperator "cluster-api" has a Warning event SyncingFailed
    And ClusterOperator "cluster-api" satisfies "!has(self.status.versions)"
    And there are <clusters> Cluster objects
    When the API server recovers
    Then within 1 minute ClusterOperator "cluster-api" has condition Degraded=False with reason AsExpected
    And ClusterOperator "cluster-api" has condition Upgradeable=True
    And Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True

    Examples:
      | requests                 | clusters |
      | reads of AWSCluster      | no       |
      | writes to Cluster        | no       |
      | status writes to Cluster | 1        |

  Scenario: A lasting failure is reported once, keeps Available, and is retried at least every 5 minutes
    Given an OpenShift cluster "demo" on "AWS"
    And from now on ClusterOperator "cluster-api" has condition Available=True
    When the API server fails reads of AWSCluster with 503
    Then within 10 minutes ClusterOperator "cluster-api" has condition Degraded=True
    And the operator is quiet for 40 minutes
    When the API server recovers
    Then within 5 minutes ClusterOperator "cluster-api" has condition Degraded=False

  Scenario: A status that could not be saved is tried again
    Given the API server fails status writes to ClusterOperator with 500 for 10 seconds
    And an OpenShift cluster "demo" on "AWS"
    Then Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True
    And within 5 minutes ClusterOperator "cluster-api" has condition Available=True

  Scenario: Degraded that another controller raised is not reset
    Given an OpenShift cluster "demo" on "AWS"
    When I patch ClusterOperator "cluster-api" with:
      """
      status:
        conditions:
          - {type: Degraded, status: "True", reason: SyncingFailed, message: "Failed to resync: no images", lastTransitionTime: "2025-01-01T00:00:00Z"}
      """
    Then the operator is quiet for 11 minutes
    And ClusterOperator "cluster-api" has condition Degraded=True with message containing "no images"
    And ClusterOperator "cluster-api" has condition Upgradeable=False
    And ClusterOperator "cluster-api" has condition CoreClusterControllerDegraded=False

  Scenario: Degraded sums up the conditions of all controllers
    Given an OpenShift cluster "demo" on "AWS" with:
      """
      status: {apiServerInternalURI: ""}
      """
    When I apply:
      """
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: cluster-api}
      spec: {}
      status:
        conditions:
          - {type: InstallerControllerDegraded, status: "True", message: no images, lastTransitionTime: "2025-01-01T00:00:00Z"}
      """
    Then ClusterOperator "cluster-api" has condition Degraded=True with message containing "apiServerInternalURI"
    And ClusterOperator "cluster-api" has condition Degraded=True with message containing "InstallerControllerDegraded: no images"
    When I patch Infrastructure "cluster" with:
      """
      status: {apiServerInternalURI: "https://api-int.demo.example:6443"}
      """
    Then ClusterOperator "cluster-api" matches:
      """
      status:
        conditions: [{type: Degraded, status: "True", message: "InstallerControllerDegraded: no images"}]
      """
    When I apply:
      """
      apiVersion: config.openshift.io/v1
      kind: ClusterOperator
      metadata: {name: cluster-api}
      spec: {}
      status:
        conditions:
          - {type: InstallerControllerDegraded, status: "False", lastTransitionTime: "2025-01-01T00:00:00Z"}
      """
    Then ClusterOperator "cluster-api" has condition Degraded=False
    And ClusterOperator "cluster-api" has condition Upgradeable=True
