Feature: No server is left behind, on every cloud

  Scenario Outline: A machine on <cloud> that has lost <what> still takes its server along
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 5 minutes Machine "demo-cp-0" is ready
    And I pause Machine "demo-cp-0"
    And the operator stops
    And I patch <machine> "demo-cp-0" with:
      """
      metadata: {ownerReferences: null, labels: null, annotations: <annotations>}
      status: null
      """
    When I delete <machine> "demo-cp-0"
    And the operator starts
    Then within 5 minutes <machine> "demo-cp-0" is gone
    And the cloud has no servers

    Examples:
      | cloud   | machine        | what                 | annotations |
      | STACKIT | StackitMachine | its owner and labels | {}          |
      | STACKIT | StackitMachine | its annotations too  | null        |
      | Linode  | LinodeMachine  | its owner and labels | {}          |
      | Linode  | LinodeMachine  | its annotations too  | null        |

  Scenario Outline: A machine on <cloud> that nothing leads from waits to be told its cluster
    Given a ready <cloud> cluster "demo"
    And I add 1 worker machine to cluster "demo"
    And within 5 minutes <machine> "demo-worker-0" is ready
    And I pause Machine "demo-worker-0"
    And the operator stops
    And I patch <machine> "demo-worker-0" with:
      """
      metadata: {ownerReferences: null, labels: null, annotations: null}
      status: null
      """
    And I delete Machine "demo-worker-0"
    And I patch Machine "demo-worker-0" with:
      """
      metadata: {finalizers: null}
      """
    When I delete <machine> "demo-worker-0"
    And the operator starts
    Then for 10 minutes <machine> "demo-worker-0" has condition Ready=False with message containing "nothing says which"
    When I patch <machine> "demo-worker-0" with:
      """
      metadata: {annotations: {infrastructure.cluster.x-k8s.io/infrastructure-cluster: demo}}
      """
    Then within 6 minutes <machine> "demo-worker-0" is gone
    And the cloud has no servers

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |

  Scenario Outline: A server on <cloud> is not asked for until the note of that is stored
    Given a ready <cloud> cluster "demo"
    And the cloud fails "list server" with 500
    And I add 1 worker machine to cluster "demo"
    And <machine> "demo-worker-0" satisfies "size(self.metadata.finalizers) == 1"
    When the cloud recovers
    And the API server fails writes to <machine> with 500
    Then for 5 minutes the cloud has received no "create server" calls
    When the API server recovers
    Then within 10 minutes <machine> "demo-worker-0" is ready

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |

  Scenario Outline: A create on <cloud> is not sent again while the first may still show up
    Given a ready <cloud> cluster "demo"
    And the cloud hides new servers for 90 seconds
    And the cloud loses the reply to "create server"
    When I add 1 worker machine to cluster "demo"
    Then within 5 minutes InfraMachine "demo-worker-0" is ready
    And the cloud has received 1 "create server" call

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |

  Scenario Outline: A create that never reached <cloud> is sent again after the wait
    Given a ready <cloud> cluster "demo"
    And the cloud fails "create server" with 504 once
    When I add 1 worker machine to cluster "demo"
    Then for 119 seconds the cloud has received 1 "create server" call
    And within 3 minutes InfraMachine "demo-worker-0" is ready

    Examples:
      | cloud   |
      | STACKIT |
      | Linode  |
