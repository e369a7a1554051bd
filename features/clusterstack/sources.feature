Feature: Release sources

  Both sources redirect a download to a second host, which refuses a request that
  still has the credentials. So each scenario that installs a release shows that they stay behind.

  Scenario Outline: The newest release is installed from <source>
    Given the release source is <source>
    And the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-27-v2"
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" matches:
      """
      status:
        latestRelease: docker-ferrol-1-27-v2 | v1.27.0
        usableVersions: v2
        summary: [{name: v2, ready: true, phase: done}]
        conditions:
          - {type: AssetsClientAPIAvailable, status: "True"}
          - {type: ReleasesSynced, status: "True"}
          - {type: ClusterStackReleasesSynced, status: "True"}
          - {type: ClusterStackReleaseAvailable, status: "True"}
          - {type: Ready, status: "True"}
      """
    And ClusterStack "ferrol" satisfies "!self.status.conditions.exists(c, c.type == 'ProviderClusterStackReleasesSynced') && !has(self.metadata.finalizers)"
    And ClusterStackRelease "docker-ferrol-1-27-v2" matches:
      """
      metadata:
        finalizers: [clusterstackrelease.clusterstack.x-k8s.io]
        ownerReferences: [{kind: ClusterStack, name: ferrol}]
      status:
        ready: true
        kubernetesVersion: v1.27.0
        resources:
          - {group: cluster.x-k8s.io, version: v1beta2, kind: ClusterClass, namespace: default, name: docker-ferrol-1-27-v2, status: synced}
          - {version: v1, kind: ConfigMap, namespace: default, name: docker-ferrol-1-27-v2-settings, status: synced}
        conditions:
          - {type: AssetsClientAPIAvailable, status: "True"}
          - {type: ClusterStackReleaseDownloaded, status: "True"}
          - {type: ProviderClusterStackReleaseReady, status: "True"}
          - {type: HelmChartApplied, status: "True"}
          - {type: Ready, status: "True"}
      """
    And ClusterStackRelease "docker-ferrol-1-27-v2" satisfies "!has(self.metadata.ownerReferences[0].controller) && !has(self.spec.providerRef)"
    And ClusterStackRelease "docker-ferrol-1-27-v2" has a Normal event ClusterStackReleaseCreated
    And ClusterClass "docker-ferrol-1-27-v2" satisfies "self.metadata.labels['clusterstack.x-k8s.io/instance'] == 'owned' && !has(self.metadata.ownerReferences)"
    And ConfigMap "docker-ferrol-1-27-v2-settings" satisfies "self.data.podCIDR == '192.168.0.0/16'"
    And there is 1 ClusterStackRelease object

    Examples:
      | source          |
      | GitHub          |
      | an OCI registry |

  Scenario Outline: Every page of <source> is read
    Given the release source is <source>
    And the cloud lists 2 items per page
    And the release source publishes "docker-ferrol-1-27-v9"
    And the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-27-v2"
    And the release source publishes "docker-ferrol-1-27-v3"
    And the release source publishes "docker-ferrol-1-27-v4"
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v9'"

    Examples:
      | source          |
      | GitHub          |
      | an OCI registry |

  Scenario: On GitHub the tag counts, not the title, and drafts do not count
    Given the release source publishes "docker-ferrol-1-27-v1" with:
      """
      title: docker-ferrol-1-27-v7
      """
    And the release source publishes "docker-ferrol-1-27-v2" with:
      """
      title: null
      """
    And the release source publishes "docker-ferrol-1-27-v3" with:
      """
      draft: true
      """
    When a ClusterStack "ferrol"
    Then ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v2'"
    And there is 1 ClusterStackRelease object

  Scenario Outline: A failed listing of <source> stays reported, and is retried with backoff
    Given the release source is <source>
    And the release source publishes "docker-ferrol-1-27-v1"
    And the cloud fails "list release" with 503 saying "request ${ATTEMPT}"
    When a ClusterStack "ferrol"
    Then for 1 minute ClusterStack "ferrol" has condition ReleasesSynced=False with reason FailedToSync
    And ClusterStack "ferrol" has condition Ready=False with reason FailedToSync
    And ClusterStack "ferrol" has a Warning event FailedToSync
    And the cloud has received at least 4 "list release" calls
    And the cloud has received at most 5 "list release" calls
    And the operator is quiet for 1 minute
    When the cloud recovers
    Then within 3 minutes ClusterStack "ferrol" is ready
    And ClusterStack "ferrol" has condition ReleasesSynced=True

    Examples:
      | source          |
      | GitHub          |
      | an OCI registry |

  Scenario Outline: Local work goes on while <source> refuses the listing with <status>
    Given the release source is <source>
    And the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-27-v2"
    And the release source publishes "docker-ferrol-1-27-v3"
    And a ClusterStack "ferrol" with:
      """
      spec: {versions: [v1]}
      """
    And the cloud fails "list release" with <status>
    When I patch ClusterStack "ferrol" with:
      """
      spec: {versions: [v2]}
      """
    Then ClusterStack "ferrol" has condition AssetsClientAPIAvailable=False with reason FailedCreateAssetsClient
    And ClusterStack "ferrol" has condition Ready=False with reason FailedCreateAssetsClient
    And ClusterStack "ferrol" has a Warning event FailedCreateAssetsClient
    And ClusterStackRelease "docker-ferrol-1-27-v1" is gone
    And ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v2, v3'"
    When the cloud recovers
    Then within 1 minute ClusterStack "ferrol" is ready

    Examples:
      | source          | status |
      | GitHub          | 401    |
      | GitHub          | 404    |
      | an OCI registry | 403    |

  Scenario Outline: No call goes to <source> until its rate limit is over
    Given the release source is <source>
    And the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-27-v2"
    And a ClusterStack "ferrol" with:
      """
      spec: {versions: [v1]}
      """
    And the cloud allows 1 call per 20 minutes
    And 10 minutes pass
    Then ClusterStack "ferrol" has condition AssetsClientAPIAvailable=False with reason FailedCreateAssetsClient and message containing "<status>"
    And ClusterStack "ferrol" has a Warning event FailedCreateAssetsClient
    When I clear the call log
    And I patch ClusterStack "ferrol" with:
      """
      spec: {versions: []}
      """
    And a ClusterStack "other/ferrol"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" is gone
    And ClusterStack "ferrol" satisfies "self.status.usableVersions == 'v2'"
    When the cloud recovers
    Then for 14 minutes the cloud has received no "*" calls
    And within 61 seconds ClusterStack "ferrol" is ready
    And ClusterStack "other/ferrol" is ready

    Examples:
      | source          | status |
      | GitHub          | 403    |
      | an OCI registry | 429    |

  Scenario: GitHub's Retry-After is honoured
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the cloud fails "list release" with 429 once
    When a ClusterStack "ferrol"
    Then for 59 seconds the cloud has received 1 "list release" call
    And within 1 second ClusterStack "ferrol" is ready

  Scenario: With no source configured, both kinds say so
    Given the release source is not configured
    When a ClusterStack "ferrol" with:
      """
      spec: {versions: [v1]}
      """
    Then ClusterStack "ferrol" has condition Ready=False with reason FailedCreateAssetsClient and message containing "not configured"
    And ClusterStackRelease "docker-ferrol-1-27-v1" has condition AssetsClientAPIAvailable=False with reason FailedCreateAssetsClient
    And ClusterStackRelease "docker-ferrol-1-27-v1" has condition ClusterStackReleaseDownloaded=False with reason ReleaseAssetsNotDownloadedYet
    And ClusterStackRelease "docker-ferrol-1-27-v1" has a Warning event FailedCreateAssetsClient

  Scenario: A local folder serves pinned versions, and cannot be subscribed to
    Given the release source is a local folder
    And the release source publishes "docker-ferrol-1-27-v1"
    When a ClusterStack "ferrol" with:
      """
      spec: {autoSubscribe: false, versions: [v1]}
      """
    Then ClusterStack "ferrol" is ready
    And patching ClusterStack "ferrol" is refused with "cannot be subscribed to":
      """
      spec: {autoSubscribe: true}
      """
    And applying this is refused with "cannot be subscribed to":
      """
      apiVersion: clusterstack.x-k8s.io/v1alpha1
      kind: ClusterStack
      metadata: {name: other}
      spec: {provider: docker, name: other, kubernetesVersion: "1.27", noProvider: true}
      """
    When the ClusterStack webhooks are not installed
    And I patch ClusterStack "ferrol" with:
      """
      spec: {autoSubscribe: true}
      """
    Then ClusterStack "ferrol" has condition ReleasesSynced=False with reason FailedToSync and message containing "cannot be subscribed to"
    And the cloud has received no "*" calls
