Feature: A waiting rotation is triggered once
  Gardener removes "reconcile" when it starts a run. The scenarios do that themselves.

  Background:
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      status:
        credentials:
          rotation:
            certificateAuthorities: {phase: Preparing, lastInitiationTime: "2025-01-02T03:04:05Z"}
      """
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """

  Scenario: Neither a new report nor a restart triggers it again
    Given the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: bc0faa974226239a}
      """
    And Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == 'reconcile'"
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      metadata: {annotations: {gardener.cloud/operation: null}}
      """
    Then from now on Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.metadata.annotations) || !('gardener.cloud/operation' in self.metadata.annotations)"
    And the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: bc0faa974226239a, other: new}
      """
    And the operator restarts
    And the operator is quiet for 1 hour

  Scenario: An operation that is already there is not written again
    Given I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      metadata:
        annotations: {gardener.cloud/operation: reconcile}
      status:
        inPlaceUpdates: null
        lastOperation: {state: Failed}
      """
    And the operator's cache of Worker lags by 1 second
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: bc0faa974226239a}
      """
    Then the operator is quiet for 1 hour
    And Shoot "garden-dev/demo" in the garden cluster satisfies "size(self.metadata.annotations) == 1"

  Scenario Outline: <what> gets a run of its own
    Given the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: bc0faa974226239a}
      """
    And I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      metadata: {annotations: {gardener.cloud/operation: null}}
      """
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      status:
        credentials:
          rotation:
            <rotation>: {phase: Preparing, lastInitiationTime: "2025-06-01T00:00:00Z"}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == 'reconcile'"

    Examples:
      | what                  | rotation               |
      | The next rotation     | certificateAuthorities |
      | A rotation of the key | serviceAccountKey      |

  Scenario: The record of the trigger goes when the rotation moves on
    Given the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: bc0faa974226239a}
      """
    And I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      metadata: {annotations: {gardener.cloud/operation: null}}
      """
    And Shoot "garden-dev/demo" in the garden cluster satisfies "size(self.metadata.annotations) == 1"
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      status:
        credentials:
          rotation:
            certificateAuthorities: {phase: Prepared}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.metadata.annotations)"

  Scenario: A pool that is listed after the trigger earns another when it catches up
    Given I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      status: {inPlaceUpdates: null}
      """
    And Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == 'reconcile'"
    And I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      metadata: {annotations: {gardener.cloud/operation: null}}
      status:
        inPlaceUpdates:
          pendingWorkerUpdates: {manualInPlaceUpdate: [a]}
      """
    And Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.metadata.annotations) || !('gardener.cloud/operation' in self.metadata.annotations)"
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: bc0faa974226239a}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == 'reconcile'"

  Scenario: Removing the last in-place pool triggers it, even across a failed write and a restart
    Given the operator stops
    And I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      spec:
        provider:
          workers: [{name: rolling}]
      """
    And the Worker of Shoot "garden-dev/demo" reports no hashes
    And the API server fails the 3rd write to Shoot in the garden cluster with 500
    And the API server fails the 4th write to Shoot in the garden cluster with 500
    When the operator starts
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"
    And Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.metadata.annotations) || !('gardener.cloud/operation' in self.metadata.annotations)"
    When the operator restarts
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == 'reconcile'"

  Scenario: A Shoot with no in-place pools gets no extra run
    Given the Worker of Shoot "garden-dev/demo" reports no hashes
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      status: {inPlaceUpdates: null}
      """
    And the operator restarts
    Then for 1 hour Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.metadata.annotations)"
