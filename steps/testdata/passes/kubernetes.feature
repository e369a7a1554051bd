Feature: The world behaves as a management cluster does

  Background:
    Given the toy "owner" is told "rest"
    And I remember "self.metadata.uid" of ToyCluster "owner" as "owner"

  Scenario: An object goes with the last of its owners
    Given the toy "second" is told "rest"
    And I remember "self.metadata.uid" of ToyCluster "second" as "second"
    And I apply:
      """
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: owned
        ownerReferences:
          - {apiVersion: infrastructure.toy.test/v1, kind: ToyCluster, name: owner, uid: ${owner}}
          - {apiVersion: infrastructure.toy.test/v1, kind: ToyCluster, name: second, uid: "${second}"}
      """
    When I delete ToyCluster "owner"
    Then ConfigMap "owned" satisfies "self.metadata.ownerReferences.map(o, o.name) == ['second']"
    When I delete ToyCluster "second"
    Then ConfigMap "owned" is gone

  Scenario Outline: A deletion with the policy <policy>
    Given I apply:
      """
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: owned
        finalizers: [toy.test/hold]
        ownerReferences:
          - {apiVersion: infrastructure.toy.test/v1, kind: ToyCluster, name: owner, uid: ${owner}, blockOwnerDeletion: true}
      """
    And I remember "self.metadata.name" of ConfigMap "owned" as "name"
    When the toy "owner" is told "leave <policy>"
    Then ToyCluster "owner" <owner>
    And ConfigMap "${name}" <owned>
    When I patch ConfigMap "owned" with:
      """
      metadata: {finalizers: null}
      """
    Then ToyCluster "owner" is gone

    Examples:
      | policy     | owner            | owned                                                                                     |
      | Foreground | is being deleted | is being deleted                                                                          |
      | Orphan     | is gone          | satisfies "!has(self.metadata.ownerReferences) && !has(self.metadata.deletionTimestamp)" |

  Scenario: A namespace goes once its finalizers let it
    Given I apply:
      """
      kind: List
      apiVersion: v1
      items:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: free, namespace: team}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: held, namespace: team, finalizers: [toy.test/hold]}}
      """
    When I delete Namespace "team"
    Then ConfigMap "team/free" is gone
    And for 1 hour Namespace "team" is being deleted
    And applying this is refused with "being terminated":
      """
      {apiVersion: v1, kind: ConfigMap, metadata: {name: late, namespace: team}}
      """
    When I patch ConfigMap "team/held" with:
      """
      metadata: {finalizers: null}
      """
    Then Namespace "team" is gone

  Scenario: Creation and deletion are stamped in virtual time
    Given 1 hour passes
    And the toy "later" is told "hold"
    And 90 seconds pass
    When I delete ToyCluster "later"
    Then ToyCluster "later" matches:
      """
      metadata: {creationTimestamp: "2025-01-01T01:00:00Z", deletionTimestamp: "2025-01-01T01:01:30Z"}
      """

  Scenario: Cluster API's webhooks are in force
    Then applying this is refused with "admission webhook":
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: c}
      spec:
        paused: true
      """

  Scenario Outline: Nothing outlasts a scenario, a CRD of its own included (<run>)
    Then there are no ConfigMap objects
    And Namespace "team" does not exist
    And Namespace "default" satisfies "!('run' in self.metadata.labels)"
    When I apply:
      """
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: anchors.toy.test}
      spec:
        group: toy.test
        names: {kind: Anchor, plural: anchors}
        scope: Namespaced
        versions:
          - name: v1
            served: true
            storage: true
            subresources: {status: {}}
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  status: {type: object, properties: {<run>: {type: boolean}, ready: {type: boolean}}}
      ---
      {apiVersion: toy.test/v1, kind: Anchor, metadata: {name: <run>, namespace: team}, status: {<run>: true, ready: true}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: left, finalizers: [toy.test/hold]}}
      """
    And I patch Namespace "default" with:
      """
      metadata: {labels: {run: <run>}}
      """
    Then there is 1 Anchor object
    And Anchor "team/<run>" is ready

    Examples:
      | run    |
      | first  |
      | second |
