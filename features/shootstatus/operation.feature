Feature: The operation annotation

  Scenario Outline: With <rotation> <phase> and the rollouts <rollouts>, the last pool leaves the operation "<after>"
    Given a Shoot "garden-dev/demo" waiting for the pools "a, b" with:
      """
      status:
        credentials:
          rotation:
            <rotation>: {phase: <phase>, pendingWorkersRollouts: <rollouts>}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.metadata.annotations) || !('gardener.cloud/operation' in self.metadata.annotations)"
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770, b: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"
    And Shoot "garden-dev/demo" in the garden cluster satisfies "(has(self.metadata.annotations) ? self.metadata.annotations['gardener.cloud/operation'] : '') == '<after>'"

    Examples:
      | rotation               | phase                          | rollouts    | after     |
      | certificateAuthorities | Preparing                      | []          | reconcile |
      | serviceAccountKey      | Preparing                      | [{name: c}] | reconcile |
      | certificateAuthorities | WaitingForWorkersRollout       | []          | reconcile |
      | serviceAccountKey      | WaitingForWorkersRollout       | []          | reconcile |
      | certificateAuthorities | WaitingForWorkersRollout       | [{name: c}] |           |
      | serviceAccountKey      | WaitingForWorkersRollout       | [{name: c}] |           |
      | certificateAuthorities | PreparingWithoutWorkersRollout | []          |           |
      | serviceAccountKey      | Prepared                       | []          |           |
      | certificateAuthorities | Completing                     | []          |           |
      | serviceAccountKey      | Completed                      | []          |           |

  Scenario Outline: <before> becomes <after>, with a rotation <phase> and the automatic list <auto>
    Given a Shoot "garden-dev/demo" waiting for the pools "a, b" with:
      """
      metadata:
        annotations: {gardener.cloud/operation: "<before>"}
      status:
        inPlaceUpdates:
          pendingWorkerUpdates: {autoInPlaceUpdate: <auto>}
        credentials:
          rotation:
            certificateAuthorities: {phase: <phase>}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == '<before>'"
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770, b: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == '<after>'"
    And the operator is quiet for 1 hour

    Examples:
      | before                       | phase     | auto | after                        |
      | force-in-place-update        | Preparing | []   | reconcile                    |
      | force-in-place-update        | Completed | [c]  | force-in-place-update        |
      | rotate-ssh-keypair           | Completed | []   | rotate-ssh-keypair           |
      | rotate-ssh-keypair           | Preparing | [c]  | rotate-ssh-keypair;reconcile |
      | reconcile;rotate-ssh-keypair | Preparing | []   | reconcile;rotate-ssh-keypair |

  Scenario Outline: <operation> must stand alone, so the rotation waits its turn
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      metadata:
        annotations: {gardener.cloud/operation: <operation>}
      status:
        inPlaceUpdates:
          pendingWorkerUpdates: {autoInPlaceUpdate: [c]}
        credentials:
          rotation:
            certificateAuthorities: {phase: Preparing}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then for 1 hour Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == '<operation>'"
    When I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      <change>
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == 'reconcile'"

    Examples:
      | operation             | change                         |
      | retry                 | metadata: {annotations: null}  |
      | maintain              | metadata: {annotations: null}  |
      | force-in-place-update | status: {inPlaceUpdates: null} |

  Scenario: force-in-place-update goes once nothing is pending, even if the first try fails
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      metadata:
        annotations: {gardener.cloud/operation: force-in-place-update}
      """
    And the API server fails the 2nd write to Shoot in the garden cluster with 500
    And the API server fails the 3rd write to Shoot in the garden cluster with 500
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.status.inPlaceUpdates)"
    And Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == 'force-in-place-update'"
    And within 15 seconds Shoot "garden-dev/demo" in the garden cluster satisfies "!has(self.metadata.annotations) || !('gardener.cloud/operation' in self.metadata.annotations)"

  Scenario: An operation that someone sets between the read and the patch is not overwritten
    Given a Shoot "garden-dev/demo" waiting for the pool "a" with:
      """
      status:
        inPlaceUpdates: null
        credentials:
          rotation:
            certificateAuthorities: {phase: Preparing}
      """
    And the operator's cache of Shoot in the garden cluster lags by 10 seconds
    And I patch Shoot "garden-dev/demo" in the garden cluster with:
      """
      metadata:
        annotations: {gardener.cloud/operation: rotate-ssh-keypair}
      """
    When the Worker of Shoot "garden-dev/demo" reports:
      """
      {a: b82f3ef0dc2b3770}
      """
    Then within 11 seconds Shoot "garden-dev/demo" in the garden cluster satisfies "self.metadata.annotations['gardener.cloud/operation'] == 'rotate-ssh-keypair;reconcile'"
