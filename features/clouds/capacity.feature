Feature: Machine templates report their capacity, on every cloud

  Scenario Outline: The capacity on <cloud> is the machine type's, and is read once
    Given a ready <cloud> cluster "demo"
    When I add a MachineDeployment "workers" of 1 worker to cluster "demo" with:
      """
      spec: {<field>: <type>}
      """
    Then <template> "workers-1" matches:
      """
      status:
        capacity: {cpu: "4", memory: 8Gi}
      """
    When within 5 minutes cluster "demo" has 1 node
    And I clear the call log
    Then for 21 minutes the cloud has received no "get machine type" calls

    Examples:
      | cloud   | template               | field       | type          |
      | STACKIT | StackitMachineTemplate | machineType | c2i.4         |
      | Linode  | LinodeMachineTemplate  | type        | g6-standard-4 |

  Scenario Outline: A machine type that <cloud> lacks is named, and has no capacity
    Given a ready <cloud> cluster "demo"
    When I add a MachineDeployment "workers" of 1 worker to cluster "demo" with:
      """
      spec: {<field>: <type>}
      """
    Then <template> "workers-1" has condition Ready=False with message containing "<type>"
    And <template> "workers-1" satisfies "!has(self.status.capacity)"

    Examples:
      | cloud   | template               | field       | type    |
      | STACKIT | StackitMachineTemplate | machineType | z9.4    |
      | Linode  | LinodeMachineTemplate  | type        | g6-huge |

  Scenario: The capacity follows an edit of a Linode template
    Given a ready Linode cluster "demo"
    And I add a MachineDeployment "workers" of 1 worker to cluster "demo"
    When I patch LinodeMachineTemplate "workers-1" with:
      """
      spec: {template: {spec: {type: g6-standard-4}}}
      """
    Then LinodeMachineTemplate "workers-1" satisfies "self.status.capacity.cpu == '4'"
