Feature: NodeBalancer backends follow the control plane

  Background:
    Given a ready Linode cluster "demo" with:
      """
      spec:
        network:
          apiserverLoadBalancerPort: 7443
          additionalPorts: [{port: 8132}]
      """

  Scenario: Each control plane machine is a backend of each port, once
    Given the cloud lists 1 item per page
    When I add 2 control plane machines to cluster "demo"
    And I add 1 worker machine to cluster "demo"
    Then within 2 minutes the cloud has 2 load balancer targets satisfying "self.address.matches('^192[.]168[.].*:7443$') && self.mode == 'accept'"
    And the cloud has 2 load balancer targets satisfying "self.address.endsWith(':8132')"
    And for 11 minutes the cloud has received 4 "create load balancer target" calls
    When I remember "self.status.addresses.filter(a, a.type == 'InternalIP')[0].address" of LinodeMachine "demo-cp-1" as "stays"
    And I delete Machine "demo-cp-0"
    Then the cloud has 2 load balancer targets
    And the cloud has 2 load balancer targets satisfying "self.address.startsWith('${stays}:')"

  Scenario: Ports can be added and removed later
    Given I add 1 control plane machine to cluster "demo"
    And within 2 minutes the cloud has 2 load balancer targets
    When I patch LinodeCluster "demo" with:
      """
      spec: {network: {additionalPorts: [{port: 9345}]}}
      """
    Then the cloud has 2 load balancer ports
    And the cloud has 1 load balancer target satisfying "self.address.endsWith(':9345')"
    And the cloud has no load balancer targets satisfying "self.address.endsWith(':8132')"
    And LinodeCluster "demo" satisfies "has(self.spec.network.additionalPorts[0].nodeBalancerConfigID)"

  Scenario: A port that someone opened stays open
    When someone creates a load balancer port "80" in the cloud with:
      """
      port: 80
      """
    Then for 11 minutes the cloud has 3 load balancer ports

  Scenario: A machine that has no instance holds up no other
    Given the cloud fails "create server" for LinodeMachine "demo-cp-0" with 400
    When I add 3 control plane machines to cluster "demo"
    Then within 2 minutes the cloud has 4 load balancer targets
    When I delete Machine "demo-cp-1"
    Then the cloud has 2 load balancer targets
    When I delete Cluster "demo"
    Then within 2 minutes Cluster "demo" is gone
    And nothing is left in the cloud

  Scenario: A machine with no private address is reported, and holds up no other
    Given I add 1 control plane machine to cluster "demo" with:
      """
      spec: {privateIP: false}
      """
    And I add 1 control plane machine to cluster "demo"
    Then within 2 minutes the cloud has 2 load balancer targets
    And LinodeCluster "demo" has condition Ready=False with message containing "cannot reach demo-cp-0"

  Scenario Outline: A backend goes as soon as its <kind> is being deleted
    Given I add 2 control plane machines to cluster "demo"
    And within 2 minutes the cloud has 4 load balancer targets
    And the cloud fails "delete server" with 500
    When I delete <kind> "demo-cp-0"
    Then the cloud has 2 load balancer targets
    And the cloud has 2 servers

    Examples:
      | kind          |
      | Machine       |
      | LinodeMachine |

  Scenario: The backend of a vanished instance goes
    Given I add 1 control plane machine to cluster "demo"
    And within 2 minutes LinodeMachine "demo-cp-0" is ready
    And the cloud has 2 load balancer targets
    When someone deletes the server in the cloud
    Then within 10 minutes the cloud has no load balancer targets

  Scenario: A machine that has lost its status keeps its backends
    Given I add 1 control plane machine to cluster "demo"
    And within 2 minutes LinodeMachine "demo-cp-0" is ready
    And I pause LinodeMachine "demo-cp-0"
    And I clear the call log
    When I patch LinodeMachine "demo-cp-0" with:
      """
      status: {addresses: null}
      """
    Then the cloud has received at least 1 "list load balancer target" call
    And the cloud has received no writes

  Scenario Outline: A backend that cannot be added (<status>) is reported and retried
    Given the cloud fails "create load balancer target" with <status> for 1 minute
    When I add 1 control plane machine to cluster "demo"
    Then within 1 minute LinodeCluster "demo" has condition Ready=False with reason <reason>
    And within 5 minutes the cloud has 2 load balancer targets
    And LinodeCluster "demo" is ready

    Examples:
      | status | reason             |
      | 400    | UpdateError        |
      | 403    | CredentialsInvalid |
      | 404    | UpdateError        |

  Scenario: A lost reply makes no second backend
    Given the cloud loses the reply to "create load balancer target"
    When I add 1 control plane machine to cluster "demo"
    Then within 2 minutes the cloud has 2 load balancer targets
    And for 1 minute the cloud has received 2 "create load balancer target" calls
