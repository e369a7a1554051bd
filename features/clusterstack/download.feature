Feature: Downloading a release

  Scenario Outline: A release with <defect> is fetched again until it is valid
    Given the release source publishes "docker-ferrol-1-27-v1" with:
      """
      <change>
      """
    When a ClusterStack "ferrol"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" has condition ClusterStackReleaseDownloaded=False with reason IssueWithReleaseAssets and message containing "<message>"
    And ClusterStackRelease "docker-ferrol-1-27-v1" has a Warning event <event>
    And ClusterClass "docker-ferrol-1-27-v1" does not exist
    When the release source publishes "docker-ferrol-1-27-v1"
    Then within 1 minute ClusterStack "ferrol" is ready

    Examples:
      | defect                     | change                                                         | message              | event                   |
      | no metadata                | assets: {metadata.yaml: null}                                  | metadata.yaml        | IssueWithReleaseAssets  |
      | no Kubernetes version      | assets: {metadata.yaml: "versions: {}"}                        | versions.kubernetes  | IssueWithReleaseAssets  |
      | no class chart             | assets: {docker-ferrol-1-27-cluster-class-v1.tgz: null}        | cluster-class-v1.tgz | ValidateHelmChartFailed |
      | no addon chart             | assets: {docker-ferrol-1-27-cluster-addon-v1.tgz: null}        | cluster-addon-v1.tgz | ValidateHelmChartFailed |
      | a chart that is no archive | assets: {docker-ferrol-1-27-cluster-class-v1.tgz: plain words} | gzip                 | ValidateHelmChartFailed |
      | a file outside the chart   | templates: {../../../escape.yaml: text}                        | parent directory     | ValidateHelmChartFailed |
      | a chart that is too large  | padding: 33                                                    | more than 32 MiB     | ValidateHelmChartFailed |

  Scenario: The addon's version may trail, and other assets are not read
    Given the release source publishes "docker-ferrol-1-27-v3" with:
      """
      assets:
        metadata.yaml: |
          versions:
            clusterStack: v3
            kubernetes: v1.27.3
            components: {clusterAddon: v2, nodeImage: v1}
        docker-ferrol-1-27-cluster-addon-v3.tgz: null
        docker-ferrol-1-27-cluster-addon-v2.tgz: only its presence counts
        hashes.json: "{"
      """
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" satisfies "self.status.latestRelease == 'docker-ferrol-1-27-v3 | v1.27.3'"

  Scenario Outline: A download from <source> that breaks off is begun again
    Given the release source is <source>
    And the release source publishes "docker-ferrol-1-27-v1"
    And <fault>
    When a ClusterStack "ferrol"
    Then within 10 seconds ClusterStack "ferrol" is ready
    And ClusterClass "docker-ferrol-1-27-v1" exists

    Examples:
      | source          | fault                                                         |
      | GitHub          | the operator crashes after the 3rd "get release" and restarts |
      | an OCI registry | the operator crashes after the 3rd "get release" and restarts |
      | GitHub          | the cloud loses the reply to the 5th "get release"            |
      | an OCI registry | the cloud loses the reply to the 5th "get release"            |
      | GitHub          | the cloud fails the 4th "get release" with 500 once           |

  Scenario Outline: A pinned version waits until <source> has it
    Given the release source is <source>
    When a ClusterStack "ferrol" with:
      """
      spec: {autoSubscribe: false, versions: [v1]}
      """
    Then ClusterStackRelease "docker-ferrol-1-27-v1" has condition Ready=False with reason ReleaseAssetsNotDownloadedYet and message containing "404"
    And ClusterStackRelease "docker-ferrol-1-27-v1" has condition AssetsClientAPIAvailable=True
    And ClusterStackRelease "docker-ferrol-1-27-v1" satisfies "self.status.ready == false"
    When the release source publishes "docker-ferrol-1-27-v1"
    Then within 10 seconds ClusterStack "ferrol" is ready

    Examples:
      | source          |
      | GitHub          |
      | an OCI registry |

  Scenario: A release whose name is not a release's says so, and can be deleted
    When I apply:
      """
      apiVersion: clusterstack.x-k8s.io/v1alpha1
      kind: ClusterStackRelease
      metadata: {name: docker-ferrol-1-27-v1-alpha}
      """
    Then ClusterStackRelease "docker-ferrol-1-27-v1-alpha" has condition Ready=False with reason IssueWithReleaseAssets
    And the cloud has received no "*" calls
    When I delete ClusterStackRelease "docker-ferrol-1-27-v1-alpha"
    Then ClusterStackRelease "docker-ferrol-1-27-v1-alpha" is gone

  Scenario: An installed release stays usable when the operator restarts in an outage
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    And from now on ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v1'"
    And the cloud fails "*" with 503
    When the operator restarts
    Then ClusterStackRelease "docker-ferrol-1-27-v1" has condition ClusterStackReleaseDownloaded=False
    And ClusterClass "docker-ferrol-1-27-v1" exists
    When the cloud recovers
    Then within 10 seconds ClusterStackRelease "docker-ferrol-1-27-v1" is ready
