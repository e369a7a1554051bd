Feature: Taking pools off the pending list
  The pools of the fixture are up to date when their hash is b82f3ef0dc2b3770.

  Scenario: Pools leave the list as they catch up, and the rest keep their order
    Given a Shoot "garden-dev/demo" waiting for the pools "c, b, a"
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: old, b: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['c', 'a']"
    And the operator is quiet for 1 hour
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770, b: b82f3ef0dc2b3770, c: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"
    And Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.metadata.annotations) && !has(self.metadata.finalizers) && self.metadata.generation == 1"

  Scenario: The automatic list is not touched
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      status:
        inPlaceUpdates:
          pendingWorkerUpdates: {autoInPlaceUpdate: [auto]}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770, auto: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster matches:
      """
      status:
        inPlaceUpdates:
          pendingWorkerUpdates: {autoInPlaceUpdate: [auto], manualInPlaceUpdate: null}
      """

  Scenario: Hashes that Gardener keeps beside the lists are not lost
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      status:
        inPlaceUpdates:
          workerPoolToHashMap: {a: kept}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates == {'workerPoolToHashMap': {'a': 'kept'}}"

  Scenario: Pools that left the spec or are no longer manual leave the list
    Given a Shoot "garden-dev/demo" waiting for the pools "manual, gone, auto, rolling, unset" with:
      """
      spec:
        provider:
          workers:
            - {name: manual, updateStrategy: ManualInPlaceUpdate}
            - {name: auto, updateStrategy: AutoInPlaceUpdate}
            - {name: rolling, updateStrategy: AutoRollingUpdate}
            - {name: unset}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {manual: old, gone: old, auto: old, rolling: old, unset: old}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['manual']"

  Scenario: An outdated pool that is not listed is not added, and causes no write
    Given a Shoot "garden-dev/demo" waiting for the pools "a, b" with:
      """
      status:
        inPlaceUpdates:
          pendingWorkerUpdates: {manualInPlaceUpdate: [a]}
      """
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: old, b: old}
      """
    And the operator's cache of Worker lags by 1 second
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: old, b: older}
      """
    Then the operator is quiet for 1 hour
    And Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"

  Scenario: The last in-place pool is removed, and the Worker's map with it
    Given a Shoot "garden-dev/demo" waiting for the pool "a"
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: old}
      """
    When the Worker of Shoot "garden-dev/demo" reports no hashes
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "has(self.status.inPlaceUpdates)"
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      spec:
        provider:
          workers: [{name: rolling}]
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

  Scenario: A pool whose version does not parse stays pending and is reported, while the rest carry on
    Given a Shoot "garden-dev/demo" waiting for the pools "broken, fine" with:
      """
      spec:
        provider:
          workers:
            - {name: broken, updateStrategy: ManualInPlaceUpdate, machine: {image: {version: 1.1.2}}, kubernetes: {version: latest}}
            - {name: fine, updateStrategy: ManualInPlaceUpdate, machine: {image: {version: 1.1.2}}}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {fine: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['broken']"
    And Shoot "garden-dev/demo" in the garden cluster has a Warning event InvalidWorkerPool

  Scenario: A pool that Gardener lists between the read and the patch is not lost
    Given a Shoot "garden-dev/demo" waiting for the pools "a, b" with:
      """
      status:
        inPlaceUpdates:
          pendingWorkerUpdates: {manualInPlaceUpdate: [a]}
      """
    And the operator's cache of Shoot in the garden cluster lags by 10 seconds
    And I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      status:
        inPlaceUpdates:
          pendingWorkerUpdates: {manualInPlaceUpdate: [a, b]}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770, b: old}
      """
    Then within 11 seconds Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['b']"

  Scenario Outline: Failing <requests> are tried again
    Given a Shoot "garden-dev/demo" waiting for the pool "a"
    And the API server fails <requests> with 500 twice
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    And within 15 seconds Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

    Examples:
      | requests                                     |
      | reads of Worker in the seed cluster          |
      | reads of Shoot in the garden cluster         |
      | status writes to Shoot in the garden cluster |
