Feature: Whose releases they are

  Background:
    Given the release source publishes "docker-ferrol-1-27-v1"

  Scenario: Deleting a stack removes its releases and their objects
    Given a ClusterStack "ferrol"
    When I delete ClusterStack "ferrol"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" is gone
    And ClusterClass "docker-ferrol-1-27-v1" is gone
    And ConfigMap "docker-ferrol-1-27-v1-settings" is gone

  Scenario: A wanted release with no owner is adopted, and an unwanted one is left alone
    Given I apply:
      """
      apiVersion: clusterstack.x-k8s.io/v1alpha1
      kind: ClusterStackRelease
      metadata: {name: docker-ferrol-1-27-v1}
      ---
      apiVersion: clusterstack.x-k8s.io/v1alpha1
      kind: ClusterStackRelease
      metadata: {name: docker-ferrol-1-27-v0}
      """
    When a ClusterStack "ferrol"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" satisfies "self.metadata.ownerReferences[0].name == 'ferrol'"
    And ClusterStackRelease "docker-ferrol-1-27-v1" has a Normal event ClusterStackReleaseAdopted
    And ClusterStack "ferrol" satisfies "self.status.summary == [{'name': 'v1', 'ready': true, 'phase': 'done'}]"
    And ClusterStackRelease "docker-ferrol-1-27-v0" satisfies "!has(self.metadata.ownerReferences)"

  Scenario: Two stacks that want one release report the clash, until one goes
    Given a ClusterStack "ferrol"
    When a ClusterStack "rival"
    Then ClusterStack "rival" has condition ClusterStackReleasesSynced=False with reason FailedToCreateOrUpdate and message containing "belongs to ClusterStack ferrol"
    And ClusterStack "ferrol" is ready
    When I delete ClusterStack "ferrol"
    Then ClusterStack "rival" is ready
    And ClusterStackRelease "docker-ferrol-1-27-v1" satisfies "self.metadata.ownerReferences.map(o, o.name) == ['rival']"

  Scenario: A recreated stack takes over a wanted release that still names the old one
    Given the release source publishes "docker-ferrol-1-27-v2"
    And a ClusterStack "ferrol" with:
      """
      spec: {versions: [v1]}
      """
    And Cluster "demo" uses the class "docker-ferrol-1-27-v1"
    # The release outlives its stack, because the webhook refuses the garbage collector.
    And I patch ClusterStackRelease "docker-ferrol-1-27-v1" with:
      """
      metadata:
        ownerReferences: [{apiVersion: clusterstack.x-k8s.io/v1alpha1, kind: ClusterStack, name: ferrol, uid: of-an-earlier-stack}]
      """
    And I remember "self.metadata.uid" of ClusterStack "ferrol" as "UID"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" satisfies "self.metadata.ownerReferences.map(o, o.uid) == ['${UID}']"
    And ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v1, v2'"

  Scenario: Releases get the watch filter's label
    Given the operator runs with the watch filter "blue"
    When a ClusterStack "unlabelled/ferrol"
    And a ClusterStack "ferrol" with:
      """
      metadata: {labels: {cluster.x-k8s.io/watch-filter: blue}}
      """
    Then ClusterStackRelease "docker-ferrol-1-27-v1" is ready
    And there is 1 ClusterStackRelease object
    And ClusterStack "unlabelled/ferrol" satisfies "!has(self.status)"

  Scenario: A paused stack does nothing when its release changes
    Given a ClusterStack "ferrol"
    And I pause ClusterStack "ferrol"
    And I clear the call log
    When I delete ClusterStackRelease "docker-ferrol-1-27-v1"
    Then for 10 minutes ClusterStackRelease "docker-ferrol-1-27-v1" is gone
    And ClusterStack "ferrol" has condition Paused=True
    And the cloud has received no "*" calls
    When I unpause ClusterStack "ferrol"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" is ready

  Scenario: A paused release repairs nothing
    Given a ClusterStack "ferrol"
    And I pause ClusterStackRelease "docker-ferrol-1-27-v1"
    When I delete ClusterClass "docker-ferrol-1-27-v1"
    Then for 11 minutes ClusterClass "docker-ferrol-1-27-v1" is gone
    When I unpause ClusterStackRelease "docker-ferrol-1-27-v1"
    Then ClusterClass "docker-ferrol-1-27-v1" exists
