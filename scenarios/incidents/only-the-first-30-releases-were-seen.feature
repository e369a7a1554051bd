Feature: Only the first 30 releases were seen
  Retold from reports about clusterctl. It asked GitHub for a repository's releases
  and took the first page for the whole list. As newer releases came out, older ones
  that were still wanted slipped off that page and could no longer be found.

  What must hold: every page is read.

  Scenario Outline: The stack's newest release on <source> lies behind <others> others
    Given the release source is <source>
    And the cloud lists <size> items per page
    And the release source publishes "docker-ferrol-1-27-v2"
    And the release source publishes <others> other releases
    And the release source publishes "docker-ferrol-1-27-v1"
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v2'"
    And ClusterClass "docker-ferrol-1-27-v2" exists

    Examples:
      | source          | size | others |
      | GitHub          | 30   | 30     |
      | GitHub          | 100  | 200    |
      | an OCI registry | 30   | 30     |
