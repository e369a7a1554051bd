Feature: The listing stopped at 1,000 releases
  Retold from reports about several projects on GitHub, which answers 422 for a page
  beyond its cap. The client dropped the pages that it had, with the newest release in them.

  What must hold: a capped listing keeps the pages it got.

  Scenario: GitHub stops at 1000 results
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes 1000 other releases
    And the release source publishes "docker-ferrol-1-27-v2"
    And the cloud fails the 11th "list release" with 422 saying "Only the first 1000 results are available."
    When a ClusterStack "ferrol"
    Then ClusterStackRelease "docker-ferrol-1-27-v2" exists
