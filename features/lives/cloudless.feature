@life
Feature: The lives of the families that have no cloud
  Plain scenarios with no fault, for `seatrial explore` to add its own to.

  Scenario: A ClusterStack installs a release, moves on to the next, and goes
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    Then within 1 minute ClusterClass "docker-ferrol-1-27-v1" exists
    When the release source publishes "docker-ferrol-1-27-v2"
    Then within 10 minutes ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v2'"
    And ClusterClass "docker-ferrol-1-27-v1" is gone
    When I delete ClusterStack "ferrol"
    Then within 1 minute there are no ClusterStackRelease objects
    And there are no ClusterClass objects

  Scenario: An OpenShift cluster gets its Cluster, which is then deleted
    Given an OpenShift cluster "demo" on "AWS"
    Then within 1 minute Cluster "openshift-cluster-api/demo" has condition ControlPlaneInitialized=True
    And ClusterOperator "cluster-api" has condition Available=True
    When I delete Cluster "openshift-cluster-api/demo"
    Then within 1 minute Cluster "openshift-cluster-api/demo" is gone
    And within 1 minute ClusterOperator "cluster-api" has condition Progressing=True with reason WaitingForInfrastructureCluster

  Scenario: A Shoot's pools catch up one by one, and its rotation goes on
    Given a Shoot "garden-dev/demo" waiting for the pools "a, b" with:
      """
      status:
        credentials:
          rotation:
            certificateAuthorities: {phase: Preparing, lastInitiationTime: "2025-01-02T03:04:05Z"}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: bc0faa974226239a, b: old}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['b']"
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: bc0faa974226239a, b: bc0faa974226239a}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"
    And Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == 'reconcile'"
