Feature: An empty pool could not be scaled up
  The cluster autoscaler learns what a pool's Nodes offer from one of them or, if
  there is none, from the machine template. The template said nothing.

  What must hold: the template reports processors and memory, with no machine made from it.

  Scenario Outline: A pool of no workers on <cloud>
    Given a ready <cloud> cluster "demo"
    And I add a MachineDeployment "workers" of 1 worker to cluster "demo"
    And I patch MachineDeployment "workers" with:
      """
      spec: {replicas: 0}
      """
    Then within 5 minutes the template of MachineDeployment "workers" reports a capacity with processors and memory

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
