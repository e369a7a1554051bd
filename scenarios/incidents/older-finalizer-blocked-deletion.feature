Feature: An older finalizer blocked deletion
  The public Linode provider once named its finalizer after the API version. Objects
  from that time kept it, and a controller that knew only the new name left them for ever.

  What must hold: the older finalizer starts the cleanup, and goes when that is done.

  Scenario: Every kind has it
    Given I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeVPC
      metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}, finalizers: [infrastructure.cluster.x-k8s.io/v1alpha2]}
      spec: {region: us-ord}
      ---
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: LinodeFirewall
      metadata: {name: demo, labels: {cluster.x-k8s.io/cluster-name: demo}, finalizers: [infrastructure.cluster.x-k8s.io/v1alpha2]}
      spec: {}
      """
    And a ready Linode cluster "demo" with:
      """
      metadata: {finalizers: [infrastructure.cluster.x-k8s.io/v1alpha2]}
      """
    And I add 1 worker machine to cluster "demo"
    And within 5 minutes LinodeMachine "demo-worker-0" is ready
    # This machine is deleted before the operator could add its own finalizer.
    And the operator stops
    And I patch LinodeMachine "demo-worker-0" with:
      """
      metadata: {finalizers: [infrastructure.cluster.x-k8s.io/v1alpha2]}
      """
    When I delete Cluster "demo"
    And the operator starts
    Then within 10 minutes Cluster "demo" is gone
    And within 5 minutes there are no LinodeVPC objects
    And there are no LinodeFirewall objects
    And nothing is left in the cloud
