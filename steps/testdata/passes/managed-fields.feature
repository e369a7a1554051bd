Feature: Who has set which field

  Scenario: Every object is tracked from the start, and an apply takes only the fields that it names
    Given a ready STACKIT cluster "demo"
    And I add 1 worker machine to cluster "demo"
    Then StackitCluster "demo" satisfies "size(self.metadata.managedFields) > 1"
    And Cluster "demo" satisfies "self.metadata.managedFields.exists(e, e.operation == 'Update' && 'f:spec' in e.fieldsV1)"
    And Machine "demo-worker-0" satisfies "self.metadata.managedFields.exists(e, e.operation == 'Update' && 'f:spec' in e.fieldsV1)"
    When I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo, labels: {team: blue}}
      """
    Then Cluster "demo" satisfies "self.metadata.managedFields.exists_one(e, e.operation == 'Apply' && !('f:spec' in e.fieldsV1))"
    And Cluster "demo" satisfies "self.metadata.managedFields.all(e, e.manager != 'before-first-apply')"
    And Cluster "demo" satisfies "has(self.spec.infrastructureRef)"

  Scenario: A Cluster that is made by an apply loses the fields that the next one leaves out
    Given I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo, labels: {team: blue, tier: gold}}
      spec: {paused: true, infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: StackitCluster, name: demo}}
      """
    When I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: demo, labels: {team: blue}}
      spec: {paused: true, infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: StackitCluster, name: demo}}
      """
    Then Cluster "demo" satisfies "self.metadata.labels == {'team': 'blue'}"
