Feature: A step that tested nothing fails

  Scenario: this fault never fired: no LinodeMachine that the operator watches changed
    But the operator's cache of LinodeMachine lags by 30 seconds
    And a ready STACKIT cluster "demo"

  Scenario: this fault never fired: Machine "demo-worker-0" had no Node
    Given a ready Linode cluster "demo"
    And I add 1 worker machine to cluster "demo" with no bootstrap data
    But the node of Machine "demo-worker-0" becomes not ready
    And for 10 minutes Machine "demo-worker-0" exists

  Scenario: this fault never fired: the cloud began to create no load balancer
    Given a STACKIT cluster "demo"
    But the cloud takes forever to create load balancers
    And within 1 minute StackitCluster "demo" is ready

  Scenario: this fault never fired: no such load balancer was created
    Given a ready STACKIT cluster "demo"
    But the cloud hides new load balancers for 2 minutes
    And for 10 minutes the cloud has 1 load balancer

  Scenario: this fault never fired: the server "box" was like that already
    Given the toy "a" is told "hold, create box"
    But someone changes the server in the cloud:
      """
      name: box
      """

  Scenario Outline: <failure>
    Given a ready <cloud> cluster "demo"
    But <step>

    Examples:
      | cloud   | step                                                          | failure                                                      |
      | Linode  | the cloud has a quota of 0 public IPs                         | the Linode cloud can hold no public IP                       |
      | STACKIT | the cloud has no firewalls                                    | the STACKIT cloud can hold no firewall                       |
      | STACKIT | the cloud has received no "delete load balancer target" calls | the STACKIT cloud has no call "delete load balancer target"  |
      | STACKIT | the cloud has no servers for Secret "demo-credentials"        | nothing in the cloud is ever done for a Secret               |
      | STACKIT | Cluster "demo" is not provisioned                             | actual: it is provisioned                                    |
      | STACKIT | Secret "demo-credentials" is not provisioned                  | so it is never provisioned                                   |
      | STACKIT | within 1 hour Secret "demo-credentials" is ready              | so it is neither ready nor not ready                         |

  Scenario: time passed while the operator lay crashed
    Given the operator crashes after "create load balancer"
    And a STACKIT cluster "demo"
    But for 1 hour the cloud has 1 load balancer

  Scenario: it is not running
    Given a ready Linode cluster "demo"
    And the operator crashes before "get load balancer"
    But for 15 minutes the operator is running

  Scenario: it stopped holding during line 57: And the operator restarts
    Given the toy "a" is told "hold"
    But from now on the operator is running
    And the operator restarts

  Scenario: the operator is not running, so it cannot be anything but quiet
    Given the toy "a" is told "hold"
    And the operator stops
    But the operator is quiet for 1 hour

  Scenario: but of generation 1, and the spec is at generation 2
    Given a ready STACKIT cluster "demo" with:
      """
      spec: {controlPlaneEndpoint: {host: api.example.com, port: 6443}}
      """
    And the operator's cache of StackitCluster lags by 30 seconds
    When I patch StackitCluster "demo" with:
      """
      spec: {additionalLabels: {team: blue}}
      """
    But StackitCluster "demo" is ready

  Scenario: the API server could not read the document, and so never judged it
    Given a ready STACKIT cluster "demo"
    But patching StackitCluster "demo" is refused with "Invalid value":
      """
      spec: {additionalLables: {a: b}}
      """

  Scenario: the API server accepted ConfigMap "good"
    But applying this is refused with "Invalid value":
      """
      {apiVersion: v1, kind: ConfigMap, metadata: {name: Bad_Name}}
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: good}}
      """

  Scenario: it is only in what the message quotes of the object
    But applying this is refused with "immutable":
      """
      {apiVersion: v1, kind: ConfigMap, metadata: {name: immutable}, data: {"not a key": x}}
      """
