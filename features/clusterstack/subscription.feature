Feature: Which releases a stack keeps

  Scenario: A new release is noticed within five minutes, and replaces the old
    Given the release source publishes "docker-ferrol-1-27-v2"
    And a ClusterStack "ferrol"
    When the release source publishes "docker-ferrol-1-27-v9"
    And the release source publishes "docker-ferrol-1-27-v10"
    Then within 5 minutes ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v10'"
    And ClusterStackRelease "docker-ferrol-1-27-v2" is gone
    And ClusterClass "docker-ferrol-1-27-v2" is gone
    And ClusterStackRelease "docker-ferrol-1-27-v9" does not exist

  Scenario: The old release stays until its successor is ready
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    When the release source publishes "docker-ferrol-1-27-v2" with:
      """
      assets: {metadata.yaml: null}
      """
    And 6 minutes pass
    Then ClusterStack "ferrol" matches:
      """
      status:
        usableVersions: v1
        latestRelease: docker-ferrol-1-27-v1 | v1.27.0
        summary:
          - {name: v1, ready: true, phase: done}
          - {name: v2, ready: false, phase: downloading release assets, message: IssueWithReleaseAssets}
      """
    And ClusterStack "ferrol" is ready
    When the release source publishes "docker-ferrol-1-27-v2"
    Then within 2 minutes ClusterStackRelease "docker-ferrol-1-27-v1" is gone
    And ClusterStackRelease "docker-ferrol-1-27-v2" is ready

  Scenario: A newer pin from another channel is no successor
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-27-v3-alpha-1"
    And a ClusterStack "ferrol" with:
      """
      spec: {versions: [v3-alpha.1]}
      """
    When the release source publishes "docker-ferrol-1-27-v2" with:
      """
      assets: {metadata.yaml: null}
      """
    Then within 5 minutes ClusterStackRelease "docker-ferrol-1-27-v2" exists
    And ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v1, v3-alpha.1'"

  Scenario: A failed listing does not cost the release that is being installed
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    And the release source publishes "docker-ferrol-1-27-v2" with:
      """
      assets: {metadata.yaml: null}
      """
    And within 5 minutes ClusterStackRelease "docker-ferrol-1-27-v2" exists
    And from now on there are 2 ClusterStackRelease objects
    When the cloud fails "list release" with 500
    Then within 5 minutes ClusterStack "ferrol" has condition ReleasesSynced=False
    And ClusterStack "ferrol" satisfies "self.status.summary.map(s, s.name) == ['v1', 'v2']"

  Scenario: Other stacks, other channels and unrelated tags are passed over
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-27-v2-alpha-1"
    And the release source publishes "docker-ferrol-1-27-v03"
    And the release source publishes "docker-ferrol-1-28-v4"
    And the release source publishes "docker-other-1-27-v5"
    And the release source publishes "hetzner-ferrol-1-27-v6"
    And the release source publishes "docker-my-stack-1-27-v7"
    And the release source publishes "nightly"
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v1'"
    And there is 1 ClusterStackRelease object
    # An Event counts as a write, so no pass warns of those tags.
    And the operator is quiet for 10 minutes

  Scenario Outline: The custom channel follows any version that is not stable: <case>
    Given the release source publishes "docker-ferrol-1-27-v9"
    And the release source publishes "docker-ferrol-1-27-<first>"
    And the release source publishes "docker-ferrol-1-27-<second>"
    When a ClusterStack "ferrol" with:
      """
      spec: {channel: custom}
      """
    Then ClusterStack "ferrol" satisfies "self.status.usableVersions == '<newest>'"
    And ClusterClass "docker-ferrol-1-27-<newest>" exists

    Examples:
      | case                    | first          | second         | newest         |
      | patches are numbers     | v1-alpha-9     | v1-alpha-10    | v1-alpha.10    |
      | a commit                | v0-sha-3960147 | v0-sha-hipstsw | v0-sha.hipstsw |
      | mixed channels          | v1-alpha-7     | v1-beta-1      | v1-beta.1      |
      | mixed channels reversed | v1-beta-1      | v1-alpha-7     | v1-beta.1      |

  Scenario: Pinned versions are installed in any channel, listed in order, and then nothing is written
    Given the release source publishes "docker-ferrol-1-27-v2"
    And the release source publishes "docker-ferrol-1-27-v10"
    And the release source publishes "docker-ferrol-1-27-v2-alpha-1"
    And the release source publishes "docker-ferrol-1-27-v11"
    When a ClusterStack "ferrol" with:
      """
      spec: {versions: [v10, v2-alpha.1, v02]}
      """
    Then ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v2-alpha.1, v2, v10, v11'"
    And ClusterStack "ferrol" satisfies "self.status.summary.map(s, s.name) == ['v2-alpha-1', 'v2', 'v10', 'v11']"
    When I clear the call log
    Then the operator is quiet for 20 minutes
    And the cloud has received 4 "list release" calls
    And the cloud has received no "get release" calls

  Scenario: A version that is both pinned and the latest is made once, even behind a stale cache
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the operator's cache of ClusterStackRelease lags by 10 seconds
    When a ClusterStack "ferrol" with:
      """
      spec: {versions: [v1, v1]}
      """
    And from now on ClusterStack "ferrol" has condition ClusterStackReleasesSynced=True
    And I patch ClusterStack "ferrol" with:
      """
      metadata: {labels: {touched: again}}
      """
    Then within 1 minute ClusterStack "ferrol" is ready
    And ClusterStack "ferrol" satisfies "size(self.status.summary) == 1"

  Scenario Outline: The newest ready release stays when it is unpinned: <dotted>
    Given the release source publishes "docker-ferrol-1-27-v0"
    And the release source publishes "docker-ferrol-1-27-<dashed>"
    And a ClusterStack "ferrol" with:
      """
      spec: {autoSubscribe: false, versions: [v0, <dotted>]}
      """
    When I patch ClusterStack "ferrol" with:
      """
      spec: {versions: null}
      """
    Then ClusterStackRelease "docker-ferrol-1-27-v0" is gone
    And ClusterStackRelease "docker-ferrol-1-27-<dashed>" is ready
    And ClusterStack "ferrol" satisfies "self.status.latestRelease == 'docker-ferrol-1-27-<dotted> | v1.27.0'"
    And the cloud has received no "list release" calls

    Examples:
      | dotted     | dashed     |
      | v1         | v1         |
      | v1-alpha.2 | v1-alpha-2 |

  Scenario: A stack with nothing usable is not ready
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" has condition Ready=False with reason NoUsableRelease and message containing "no release of docker-ferrol-1-27"
    When I patch ClusterStack "ferrol" with:
      """
      spec: {versions: [v1]}
      """
    Then ClusterStack "ferrol" has condition Ready=False with reason NoUsableRelease
    And ClusterStack "ferrol" matches:
      """
      status:
        summary: [{name: v1, ready: false, phase: downloading release assets, message: ReleaseAssetsNotDownloadedYet}]
      """

  Scenario: The status forgets what no longer holds
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    When I patch ClusterStack "ferrol" with:
      """
      spec: {autoSubscribe: false}
      """
    Then ClusterStack "ferrol" satisfies "!self.status.conditions.exists(c, c.type in ['ReleasesSynced', 'AssetsClientAPIAvailable'])"
    When I delete ClusterStackRelease "docker-ferrol-1-27-v1"
    Then ClusterStack "ferrol" is not ready
    And ClusterStack "ferrol" satisfies "!has(self.status.latestRelease) && !has(self.status.usableVersions) && !has(self.status.summary)"
    And ClusterStack "ferrol" satisfies "!self.status.conditions.exists(c, c.type == 'ClusterStackReleaseAvailable')"

  Scenario: A release that cannot be created is a warning, and is tried again
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the API server fails writes to ClusterStackRelease with 500 for 1 second
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" has condition ClusterStackReleasesSynced=False with reason FailedToCreateOrUpdate
    And ClusterStack "ferrol" has a Warning event ErrorCreatingClusterStackRelease
    And within 10 seconds ClusterStack "ferrol" is ready

  Scenario: A release that cannot be deleted is a warning, and holds up no other
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-27-v2"
    And the release source publishes "docker-ferrol-1-27-v3"
    And a ClusterStack "ferrol" with:
      """
      spec: {versions: [v1]}
      """
    And the API server fails writes to ClusterStackRelease with 500 once
    When I patch ClusterStack "ferrol" with:
      """
      spec: {versions: [v2]}
      """
    Then ClusterStack "ferrol" has a Warning event FailedToDeleteClusterStackRelease
    And ClusterStackRelease "docker-ferrol-1-27-v2" is ready
    And within 10 seconds ClusterStackRelease "docker-ferrol-1-27-v1" is gone

  Scenario: A failure to save the status does not hide the failure before it
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the API server fails writes to ClusterStackRelease with 500 for 1 second
    And the API server fails status writes to ClusterStack with 500 for 1 second
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" has a Warning event ErrorCreatingClusterStackRelease
    And within 10 seconds ClusterStack "ferrol" is ready
