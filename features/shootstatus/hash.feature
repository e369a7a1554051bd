Feature: The hash of a worker pool
  The provider extension works the same hash out for itself, so these values cannot change.

  Scenario Outline: With <what> the hash is <hash>
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      spec:
        kubernetes: {<shoot>}
        provider:
          workers: [{name: a, updateStrategy: ManualInPlaceUpdate, machine: {image: {version: <image>}}, kubernetes: {<pool>}}]
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: <hash>}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

    Examples:
      | what                 | shoot                                                                       | pool                                                             | image | hash             |
      | the Shoot's kubelet  | kubelet: {evictionHard: {memoryAvailable: 200Mi}, cpuManagerPolicy: static} |                                                                  | 1.1.2 | ef492a9674e2778a |
      | the pool's version   |                                                                             | version: v1.31, kubelet: {kubeReserved: {cpu: "0.2"}}            | 1.2.1 | 981b8e740cbbf058 |
      | a kubelet on both    | kubelet: {evictionHard: {memoryAvailable: 200Mi}}                           | kubelet: {kubeReserved: {memory: 200Mi}, cpuManagerPolicy: none} | 1.1.0 | 2c12ce1fbb06b184 |
      | empty kubelet blocks | kubelet: {kubeReserved: {}, evictionHard: {}}                               |                                                                  | 1.1.2 | 56851717e79b5151 |

  Scenario: A pool counts as up to date when only the patch level has changed
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      spec:
        kubernetes: {version: 1.32.7}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

  Scenario: A pool with no image is hashed with an empty version
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      spec:
        provider:
          workers: [{name: a, updateStrategy: ManualInPlaceUpdate}]
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: 89e7871a154fd3d0}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

  Scenario Outline: The start of a rotation of the <rotation> is hashed in UTC, pool by pool
    Given a Shoot "garden-dev/demo" waiting for the pools "a, waiting" with:
      """
      status:
        credentials:
          rotation:
            <rotation>:
              phase: WaitingForWorkersRollout
              lastInitiationTime: "2025-01-02T04:04:05+01:00"
              pendingWorkersRollouts: [{name: waiting}]
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: f4f10f56b3f987cc, waiting: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: bc0faa974226239a, waiting: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

    Examples:
      | rotation               |
      | certificateAuthorities |
      | serviceAccountKey      |
