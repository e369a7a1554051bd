Feature: Invariants fail
  Each scenario is named for what its failure must say. It fails at its "But" step, or else at its end.

  Scenario: the invariant "leak" is broken: ToyCluster "a" is gone, but its server "box" is still in the cloud
    Given the toy "a" is told "hold, create box, release"
    And I delete ToyCluster "a"

  Scenario: the invariant "duplicate" is broken: ToyCluster "a" has a server twice over: box-1 and box-2
    Given the toy "a" is told "hold, create box-1, create box-2"

  Scenario: the invariant "finalizer" is broken: the server "box" was created for ToyCluster "a"
    But the toy "a" is told "create box, hold"

  Scenario: the invariant "paused" is broken: ToyCluster "a" is paused
    Given the toy "a" is told "hold"
    And I pause ToyCluster "a"
    But the toy "a" is told "create box"

  Scenario: the invariant "paused" is broken: ToyCluster "a" is paused, but the operator called "create server"
    Given I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: c}
      spec:
        paused: true
        infrastructureRef: {apiGroup: infrastructure.toy.test, kind: ToyCluster, name: a}
      """
    And the toy "a" is told "hold"
    And I patch ToyCluster "a" with:
      """
      metadata: {labels: {cluster.x-k8s.io/cluster-name: c}}
      """
    But the toy "a" is told "create box"

  Scenario Outline: the invariant "foreign" is broken: reconciling ToyCluster "b", the operator <verb>d the server "box", which was made for ToyCluster "default/a"
    Given the toy "a" is told "hold, create box"
    But the toy "b" is told "<verb> box"

    Examples:
      | verb   |
      | delete |
      | change |

  Scenario: the operator deleted the server "box"
    Given the toy "a" is told "hold, create box"
    And the toy "b" is told "rest"
    And I patch ToyCluster "b" with:
      """
      spec: {serverID: box}
      """
    And the toy "b" is told "change box"
    But the toy "b" is told "delete box"

  Scenario: the invariant "endpoint" is broken: the operator marked ToyCluster "a" provisioned with no endpoint
    But the toy "a" is told "provision, publish one.example"

  Scenario: the invariant "endpoint" is broken: the operator changed the endpoint of ToyCluster "a" from one.example:6443 to two.example:6443
    But the toy "a" is told "publish one.example, provision, publish two.example"

  Scenario: the invariant "hot-loop" is broken: ToyCluster "a" was reconciled 200 times at one instant
    But the toy "a" is told "spin"

  Scenario: the invariant "hot-loop" is broken: ToyCluster "a" made 301 cloud calls in 5 minutes
    Given the toy "a" is told "poll 900ms"
    But 6 minutes pass

  Scenario Outline: the invariant "secret" is broken: a credential appears in <place> of ToyCluster "a"
    But the toy "a" is told "<order> PASSWORD"

    Examples:
      | order    | place               |
      | log      | a log line          |
      | announce | an Event            |
      | report   | the condition Ready |

  Scenario: the invariant "secret" is broken: a credential appears in a log line of ToyCluster "a", as base64: told "text"="[redacted]"
    But the toy "a" is told "log base64a(PASSWORD)"

  Scenario Outline: the invariant "secret" is broken: the value "<key>" of Secret "s" appears in <place> of ToyCluster "a"<says>
    Given I apply:
      """
      apiVersion: v1
      kind: Secret
      metadata: {name: s}
      stringData:
        password: 'p<ä"s\s?>w0rd???'
        value: |
          #cloud-config
          runcmd:
            - kubeadm join --token abcdef.k3jd8s0q1m5n7b2v
      """
    But the toy "a" is told "<order> <form>(s/<key>)"

    Examples:
      | order    | form    | key      | place               | says                               |
      | log      | plain   | password | a log line          | : told "text"="[redacted]"         |
      | announce | go      | password | an Event            | : Told "[redacted]"                |
      | report   | json    | password | the condition Ready | : Told "[redacted]"                |
      | announce | base64  | password | an Event            | , as base64: Told [redacted]       |
      | announce | base64a | password | an Event            | , as base64: Told [redacted]       |
      | announce | base64b | password | an Event            | , as base64: Told [redacted]       |
      | announce | url     | password | an Event            | , as URL encoding: Told [redacted] |
      | announce | bytes   | password | an Event            | , as a list of bytes: Told [[redacted]] |
      | announce | plain   | value    | an Event            | : Told [redacted]                  |
      | log      | json    | value    | a log line          | : told "text"="\\"[redacted]        |
      | announce | last    | value    | an Event            | : Told [redacted]                  |

  Scenario: the invariant "secret" is broken: the value "value" of Secret "demo-worker-0-bootstrap" appears in a log line of ToyCluster "a", as base64
    Given a Linode cluster "demo"
    And I add 1 worker machine to cluster "demo"
    But the toy "a" is told "log base64(demo-worker-0-bootstrap/value)"

  Scenario: the invariant "secret" is broken: the value "password" of Secret "kept" appears in a log line of ToyCluster "a"
    Given the toy "a" is told "log base64(told first), keep base64(told first)"

  Scenario: the invariant "panic" is broken: the reconcile of ToyCluster "a" panicked: overboard (in github.com/seatrial/seatrial/steps_test.(*toy).obey
    But the toy "a" is told "panic overboard"
