Feature: Listings that are untidy, cut short or limited

  Scenario: A tag that does not parse gets a Warning, and holds up no other
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-27-v02"
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" has a Warning event FailedToParseClusterStackRelease
    And ClusterStack "ferrol" has condition ReleasesSynced=True with message containing "docker-ferrol-1-27-v02"
    And ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v1'"
    And the operator is quiet for 21 minutes

  Scenario: Another stack's release is not remarked on
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-28-v1"
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" satisfies "self.status.conditions.exists(c, c.type == 'ReleasesSynced' && c.message == '')"

  Scenario: A release that a capped listing no longer reaches is kept
    Given the cloud lists 2 items per page
    And the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    And the release source publishes 2 other releases
    And the cloud fails the 2nd "list release" with 422 saying "Only the first 2 results are available."
    Then within 11 minutes ClusterStack "ferrol" has condition ReleasesSynced=True with message containing "only its most recent releases"
    And ClusterStackRelease "docker-ferrol-1-27-v1" is ready

  Scenario: A 422 for the first page is a failure
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the cloud fails "list release" with 422
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" has condition ReleasesSynced=False with reason FailedToSync

  Scenario: A secondary rate limit that names no time stops every call for a minute
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the cloud fails "list release" with 403 saying "You have exceeded a secondary rate limit." once
    When a ClusterStack "ferrol"
    And a ClusterStack "other/ferrol"
    Then for 59 seconds the cloud has received 1 "list release" call
    And within 2 seconds ClusterStack "ferrol" is ready
    And within 2 seconds ClusterStack "other/ferrol" is ready

  Scenario: A 403 for a missing right holds up no other stack
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the cloud fails "list release" with 403 saying "Resource not accessible by personal access token" once
    When a ClusterStack "ferrol"
    And a ClusterStack "other/ferrol"
    Then ClusterStack "other/ferrol" is ready
