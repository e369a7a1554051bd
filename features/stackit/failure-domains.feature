Feature: Failure domains

  Scenario Outline: The failure domains of <region> are the cloud's zones, and the metro zone takes no control plane
    Given a ready STACKIT cluster "demo" with:
      """
      spec: {region: <region>}
      """
    Then StackitCluster "demo" satisfies "self.status.failureDomains.all(d, d.controlPlane == !d.name.endsWith('-m') && d.attributes.region == '<region>')"
    And Cluster "demo" satisfies "self.status.failureDomains.map(d, d.name) == <zones>"

    Examples:
      | region | zones                                    |
      | eu01   | ['eu01-1', 'eu01-2', 'eu01-3', 'eu01-m'] |
      | eu02   | ['eu02-1', 'eu02-2', 'eu02-m']           |

  Scenario: A cluster is not provisioned before its zones are known
    Given the cloud fails "list region" with 500 for 1 minute
    And a STACKIT cluster "demo"
    Then for 50 seconds StackitCluster "demo" has condition Ready=False with reason FailureDomainsError
    And within 3 minutes StackitCluster "demo" is ready

  Scenario: A machine goes to its own zone
    Given a ready STACKIT cluster "demo"
    When I add 1 worker machine to cluster "demo" with:
      """
      spec: {availabilityZone: eu01-3}
      """
    Then the cloud has 1 server satisfying "self.availabilityZone == 'eu01-3'"

  Scenario: The Machine's failure domain comes first
    Given a STACKIT cluster "demo"
    And I add 1 worker machine to cluster "demo" with:
      """
      spec: {availabilityZone: eu01-3}
      """
    When I patch Machine "demo-worker-0" with:
      """
      spec: {failureDomain: eu01-2}
      """
    Then within 2 minutes StackitMachine "demo-worker-0" is ready
    And the cloud has 1 server satisfying "self.availabilityZone == 'eu01-2'"
    And StackitMachine "demo-worker-0" matches:
      """
      status: {availabilityZone: eu01-2, failureDomain: eu01-2}
      """

  Scenario: A zone that the region lacks is reported
    Given a ready STACKIT cluster "demo"
    When I add 1 worker machine to cluster "demo" with:
      """
      spec: {availabilityZone: eu01-9}
      """
    Then StackitMachine "demo-worker-0" has condition InstanceReady=False with reason InvalidFailureDomain
    And StackitMachine "demo-worker-0" has condition Ready=False with message containing "eu01-1, eu01-2, eu01-3"
    And the cloud has received no "create server" calls
