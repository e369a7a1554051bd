Feature: Which Shoots the controller looks at, and when
  Nothing is requeued by the clock, so each of these rests on a watch.

  Scenario: A start catches up with what was reported meanwhile
    Given the operator stops
    And a Shoot "garden-dev/demo" waiting for the pool "a"
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    When the operator starts
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

  Scenario: A report wakes the Shoot of that Worker and no namesake
    Given a Shoot "garden-dev/demo" waiting for the pool "a"
    And a Shoot "garden-prod/demo" waiting for the pool "a"
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"
    And Shoot "garden-prod/demo" in the garden cluster satisfies "has(self.status.inPlaceUpdates)"

  Scenario: A report that finds no Cluster is made up for when there is one
    Given a Shoot "garden-dev/demo" waiting for the pool "a"
    And I delete Cluster.extensions.gardener.cloud "shoot--dev--demo"
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    When I apply:
      """
      apiVersion: extensions.gardener.cloud/v1alpha1
      kind: Cluster
      metadata: {name: shoot--dev--demo}
      spec:
        cloudProfile: {}
        shoot: {metadata: {namespace: garden-dev, name: demo}}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

  Scenario Outline: A report that finds <what> in the Cluster is made up for when that is put right
    Given a Shoot "garden-dev/demo" waiting for the pool "a"
    And I patch Cluster.extensions.gardener.cloud "shoot--dev--demo" with:
      """
      spec: {shoot: <shoot>}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    When I patch Cluster.extensions.gardener.cloud "shoot--dev--demo" with:
      """
      spec:
        shoot: {metadata: {namespace: garden-dev, name: demo}}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

    Examples:
      | what                 | shoot                      |
      | no Shoot             | null                       |
      | an undecodable Shoot | {metadata: {name: [demo]}} |

  Scenario Outline: A Shoot with <what> is left alone until that changes
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      <before>
      """
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then for 1 hour Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      <after>
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

    Examples:
      | what                    | before                                | after                                   |
      | another seed            | spec: {seedName: other}               | spec: {seedName: seed}                  |
      | no seed                 | spec: {seedName: null}                | spec: {seedName: seed}                  |
      | no technical ID         | status: {technicalID: null}           | status: {technicalID: shoot--dev--demo} |
      | a change to be reverted | spec: {kubernetes: {version: 1.33.0}} | spec: {kubernetes: {version: 1.32.0}}   |

  Scenario: A list that is written after the last report is still cleared
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      status: {inPlaceUpdates: null}
      """
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      status:
        inPlaceUpdates:
          pendingWorkerUpdates: {manualInPlaceUpdate: [a]}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

  Scenario: A Worker that has never reported is not believed
    Given a Shoot "garden-dev/demo" waiting for the pool "gone" with:
      """
      spec:
        provider:
          workers: [{name: rolling}]
      """
    Then for 1 hour Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['gone']"
    When the Worker of Shoot "garden-dev/demo" reports no hashes
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

  Scenario: A Worker that is being deleted, or is gone, is not believed
    Given a Shoot "garden-dev/demo" waiting for the pool "a"
    And I patch Worker "shoot--dev--demo/demo" in the seed cluster with:
      """
      metadata: {finalizers: [example.com/hold]}
      """
    And the operator stops
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    And I delete Worker "shoot--dev--demo/demo" in the seed cluster
    When the operator starts
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    When I patch Worker "shoot--dev--demo/demo" in the seed cluster with:
      """
      metadata: {finalizers: null}
      """
    And the operator restarts
    Then the operator is quiet for 1 hour
    And Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"

  Scenario: A Shoot that is being deleted, or is gone, is left alone
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      metadata: {finalizers: [example.com/hold]}
      """
    And I delete Shoot "garden-dev/demo" in the garden cluster
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      metadata: {finalizers: null}
      """
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: other}
      """
    Then the operator is quiet for 1 hour

  Scenario: The Worker of a self-hosted Shoot is in kube-system
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      spec:
        provider:
          workers: [{name: a, updateStrategy: ManualInPlaceUpdate, machine: {image: {version: 1.1.2}}, controlPlane: {}}]
      """
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    When I apply:
      """
      apiVersion: extensions.gardener.cloud/v1alpha1
      kind: Cluster
      metadata: {name: kube-system}
      spec:
        cloudProfile: {}
        shoot: {metadata: {namespace: garden-dev, name: demo}}
      """
    And I apply:
      """
      apiVersion: extensions.gardener.cloud/v1alpha1
      kind: Worker
      metadata: {name: demo, namespace: kube-system}
      status:
        inPlaceUpdates:
          workerPoolToHashMap: {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"

  Scenario: A watch filter applies to the Shoot
    Given the operator runs with the watch filter "blue"
    And a Shoot "garden-dev/demo" waiting for the pool "a"
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.status.inPlaceUpdates.pendingWorkerUpdates.manualInPlaceUpdate == ['a']"
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      metadata:
        labels: {cluster.x-k8s.io/watch-filter: blue}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"
