Feature: Releases that Clusters use

  Background:
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-27-v1-alpha-2"
    And the release source publishes "docker-ferrol-1-27-v2"
    And a ClusterStack "ferrol" with:
      """
      spec: {versions: [v1, v1-alpha.2]}
      """

  Scenario Outline: A release is kept until its last Cluster moves on: <case>
    Given the ClusterStack webhooks are not installed
    And Cluster "<cluster>" uses the class "<prefix>docker-ferrol-1-27-<dotted>"
    When I patch ClusterStack "ferrol" with:
      """
      spec: {versions: []}
      """
    Then ClusterStack "ferrol" satisfies "self.status.usableVersions == '<dotted>, v2'"
    And ClusterStack "ferrol" is ready
    When Cluster "<cluster>" uses the class "<prefix>docker-ferrol-1-27-v2"
    Then ClusterStackRelease "docker-ferrol-1-27-<dashed>" is gone

    Examples:
      | case                   | cluster   | prefix   | dotted     | dashed     |
      | stable                 | demo      |          | v1         | v1         |
      | not stable             | demo      |          | v1-alpha.2 | v1-alpha-2 |
      | from another namespace | team/demo | default/ | v1         | v1         |

  Scenario: A Cluster counts until it is gone, and only for its own class's namespace
    Given a ClusterStack "team/ferrol" with:
      """
      spec: {versions: [v1-alpha.2]}
      """
    And Cluster "team/demo" uses the class "docker-ferrol-1-27-v1-alpha.2"
    And Cluster "demo" uses the class "docker-ferrol-1-27-v1"
    And I patch Cluster "demo" with:
      """
      metadata: {finalizers: [example.com/hold]}
      """
    And I delete Cluster "demo"
    When I patch ClusterStack "ferrol" with:
      """
      spec: {versions: []}
      """
    Then ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v1, v2'"
    When I patch Cluster "demo" with:
      """
      metadata: {finalizers: null}
      """
    Then ClusterStackRelease "docker-ferrol-1-27-v1" is gone

  Scenario: A Cluster that the cache has not seen yet counts
    Given the ClusterStack webhooks are not installed
    And the operator's cache of Cluster lags by 1 minute
    And Cluster "demo" uses the class "docker-ferrol-1-27-v1"
    When I patch ClusterStack "ferrol" with:
      """
      spec: {versions: []}
      """
    Then ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v1, v2'"

  Scenario Outline: The finalizer holds <dashed> while it is in use, even with nothing downloaded
    Given the ClusterStack webhooks are not installed
    And Cluster "demo" uses the class "docker-ferrol-1-27-<dotted>"
    And the operator stops
    And someone deletes the release "docker-ferrol-1-27-<dashed>" in the cloud
    And I delete ClusterStack "ferrol"
    When the operator starts
    Then for 2 minutes ClusterStackRelease "docker-ferrol-1-27-<dashed>" has condition Ready=False with reason Deleting and message containing "Cluster default/demo"
    And ClusterClass "docker-ferrol-1-27-<dotted>" exists
    When I delete Cluster "demo"
    Then ClusterStackRelease "docker-ferrol-1-27-<dashed>" is gone
    And ClusterClass "docker-ferrol-1-27-<dotted>" is gone

    Examples:
      | dotted     | dashed     |
      | v1         | v1         |
      | v1-alpha.2 | v1-alpha-2 |

  Scenario: Deleting a release in use is refused, whatever other Clusters there are
    Given I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: ClusterClass
      metadata: {name: handmade}
      spec:
        infrastructure: {templateRef: {apiVersion: example.com/v1, kind: SomeTemplate, name: one}}
        controlPlane: {templateRef: {apiVersion: example.com/v1, kind: SomeTemplate, name: two}}
      """
    And Cluster "a-foreign-one" uses the class "handmade"
    And Cluster "demo" uses the class "docker-ferrol-1-27-v1-alpha.2"
    And Cluster "team/other" uses the class "default/docker-ferrol-1-27-v1-alpha.2"
    Then deleting ClusterStackRelease "docker-ferrol-1-27-v1-alpha-2" is refused with "in use by Cluster default/demo, Cluster team/other"
    And deleting ClusterStack "ferrol" is refused with "in use by Cluster default/demo"
    And I delete ClusterStackRelease "docker-ferrol-1-27-v1"

  Scenario: A custom stack is protected by any version that is not stable
    Given the release source publishes "docker-ferrol-1-27-v0-sha-abc"
    And I apply:
      """
      apiVersion: clusterstack.x-k8s.io/v1alpha1
      kind: ClusterStackRelease
      metadata: {name: docker-ferrol-1-27-v0-sha-abc}
      """
    And a ClusterStack "custom" with:
      """
      spec: {channel: custom, autoSubscribe: false}
      """
    When Cluster "demo" uses the class "docker-ferrol-1-27-v0-sha.abc"
    Then deleting ClusterStack "custom" is refused with "in use by Cluster default/demo"
    And I delete ClusterStack "ferrol"

  Scenario: If the check fails the deletion is admitted, and the finalizer takes over
    Given Cluster "demo" uses the class "docker-ferrol-1-27-v1"
    And the API server fails reads of Cluster with 500 once
    When I delete ClusterStackRelease "docker-ferrol-1-27-v1"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" has condition Ready=False with reason Deleting and message containing "in use"
    And ClusterStack "ferrol" has condition ClusterStackReleasesSynced=False with message containing "is being deleted"
    When I delete Cluster "demo"
    Then ClusterStack "ferrol" is ready
    And ClusterStackRelease "docker-ferrol-1-27-v1" is ready

  Scenario: A namespace can be deleted with its stack and the Cluster that uses it
    Given a ClusterStack "team/ferrol"
    And Cluster "team/demo" uses the class "docker-ferrol-1-27-v2"
    And I patch Cluster "team/demo" with:
      """
      metadata: {finalizers: [example.com/hold]}
      """
    When I delete Namespace "team"
    Then for 1 minute ClusterStackRelease "team/docker-ferrol-1-27-v2" exists
    When I patch Cluster "team/demo" with:
      """
      metadata: {finalizers: null}
      """
    Then within 1 minute Namespace "team" is gone
