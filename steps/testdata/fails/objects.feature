Feature: Assertions about objects fail

  Background:
    Given the toy "a" is told "hold, report waiting, announce now"

  Scenario Outline: <failure>
    But <assertion>

    Examples:
      | assertion                                                          | failure                                                            |
      | ToyCluster "b" exists                                              | ToyCluster "b" has never existed; the nearest is ToyCluster "a"    |
      | ToyCluster "other/a" exists                                        | has never existed                                                  |
      | ToyCluster "a" is gone                                             | it exists, and is not being deleted                                |
      | ToyCluster "b" is gone                                             | has never existed                                                  |
      | the oldest ToyCluster labelled "k=v" is gone                       | no ToyCluster is labelled "k=v"                                    |
      | ToyCluster "a" does not exist                                      | it exists                                                          |
      | ToyCluster.other.test "a" does not exist                           | the API server has no kind ToyCluster.other.test                   |
      | ToyCluster "a" is being deleted                                    | it has no deletion timestamp                                       |
      | ToyCluster "a" is ready                                            | actual: Ready=False Told: waiting                                  |
      | ToyCluster "b" is not ready                                        | has never existed                                                  |
      | ToyCluster "a" has condition Ready=True                            | expected: Ready=True actual: Ready=False                           |
      | ToyCluster "a" has condition Paused=False                          | it has no condition Paused                                         |
      | ToyCluster "a" has condition Ready=False with reason Other         | expected: Ready=False Other                                        |
      | ToyCluster "a" has condition Ready=False with message containing "x" | expected: Ready=False: x                                         |
      | ToyCluster "a" has a Normal event Told                             | actual: Warning Told                                               |
      | ToyCluster "a" has a Warning event Other                           | expected: Warning Other                                            |
      | ToyCluster "a" satisfies "self.metadata.name == 'b'"               | actual: false self.metadata.name is "a"                            |
      | ToyCluster "a" satisfies "self.spec.absent != 'b'"                 | self.spec.absent is missing                                        |
      | ToyCluster "a" satisfies "dyn(self.metadata.name)"                 | not true or false                                                  |
      | ToyCluster "a" matches "other.yaml"                                | at metadata.name expected: "b" actual: "a"                         |
      | there are no ToyCluster objects                                    | expected: no actual: 1: "a"                                        |
      | there are at least 2 ToyCluster objects                            | expected: at least 2                                               |
      | cluster "a" has no nodes                                           | Cluster "a" has never existed                                      |
      | within 1 hour ToyCluster "a" is ready                              | it still does not hold after 1h0m0s                                |
      | for 1 hour ToyCluster "a" is ready                                 | expected: ToyCluster "a" is ready                                  |
      | from now on ToyCluster "a" is ready                                | expected: ToyCluster "a" is ready                                  |

  Scenario: it is being deleted, held by toy.test/hold
    When I delete ToyCluster "a"
    But ToyCluster "a" is gone

  Scenario: actual: status.ready is true
    When I patch ToyCluster "a" with:
      """
      status: {ready: true, conditions: null}
      """
    But ToyCluster "a" is not ready

  Scenario: expected: 1 actual: 0
    But there is 1 ToyCluster object matching:
      """
      metadata: {name: b}
      """

  Scenario: a ConfigMap has no Ready or Available condition and no status.ready
    When I apply:
      """
      {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
      """
    But ConfigMap "c" is not ready

  Scenario: the content of a Secret is not shown
    When I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {key: value}}
      """
    But Secret "s" satisfies "self.data.key == ''"

  Scenario: the API server accepted it
    But patching ToyCluster "a" is refused with "anything":
      """
      spec: {colour: blue}
      """

  Scenario: expected: a refusal that says "immutable"
    But applying this is refused with "immutable":
      """
      {apiVersion: v1, kind: ConfigMap, metadata: {name: Not_A_Name}}
      """
