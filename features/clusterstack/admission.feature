Feature: What is admitted

  Scenario: A stack gets its defaults, and keeps autoSubscribe false
    When I apply:
      """
      apiVersion: clusterstack.x-k8s.io/v1alpha1
      kind: ClusterStack
      metadata: {name: ferrol}
      spec:
        provider: docker
        name: ferrol
        kubernetesVersion: "1.27"
        providerRef: {apiVersion: infrastructure.clusterstack.x-k8s.io/v1alpha1, kind: DockerClusterStackReleaseTemplate, name: images}
      """
    Then ClusterStack "ferrol" matches:
      """
      spec: {channel: stable, autoSubscribe: true, noProvider: false}
      """
    And patching ClusterStack "ferrol" is refused with "providerRef is required":
      """
      spec: {providerRef: null}
      """
    When I patch ClusterStack "ferrol" with:
      """
      spec: {autoSubscribe: false, versions: [v0, v1, v1-alpha.1, v0-sha.3960147]}
      """
    Then ClusterStack "ferrol" satisfies "self.spec.autoSubscribe == false"

  Scenario Outline: A stack is refused with <case>
    Then applying this is refused with "<message>":
      """
      apiVersion: clusterstack.x-k8s.io/v1alpha1
      kind: ClusterStack
      metadata: {name: ferrol}
      spec: {provider: <provider>, name: <name>, kubernetesVersion: "<kubernetes>", <more>}
      """

    Examples:
      | case                   | provider | name     | kubernetes | more                               | message                 |
      | a dash in its provider | my-cloud | ferrol   | 1.27       | noProvider: true                   | no '-'                  |
      | a dash in its name     | docker   | my-stack | 1.27       | noProvider: true                   | no '-'                  |
      | an empty name          | docker   | ""       | 1.27       | noProvider: true                   | spec.name               |
      | a patch level          | docker   | ferrol   | 1.27.3     | noProvider: true                   | spec.kubernetesVersion  |
      | a zero minor           | docker   | ferrol   | 1.0        | noProvider: true                   | may be zero             |
      | an unknown channel     | docker   | ferrol   | 1.27       | noProvider: true, channel: alpha   | spec.channel            |
      | a bad version          | docker   | ferrol   | 1.27       | noProvider: true, versions: [v1.0] | written like v1         |
      | no template            | docker   | ferrol   | 1.27       | noProvider: false                  | providerRef is required |

  Scenario Outline: A stack cannot be changed to <change>
    Given a ClusterStack "ferrol" with:
      """
      spec: {autoSubscribe: false}
      """
    Then patching ClusterStack "ferrol" is refused with "<message>":
      """
      spec: {<change>}
      """

    Examples:
      | change                    | message                        |
      | provider: hetzner         | provider is immutable          |
      | name: other               | name is immutable              |
      | kubernetesVersion: "1.28" | kubernetesVersion is immutable |
      | channel: custom           | channel is immutable           |
      | versions: ["1"]           | written like v1                |
      | versions: [V1]            | written like v1                |
      | versions: [v1-alpha]      | written like v1                |
      | versions: [v1-alpha.]     | written like v1                |
      | versions: [v1-alpha-1]    | written like v1                |
      | versions: [v1-alpha.1.0]  | written like v1                |

  Scenario: A Cluster runs its release's version of Kubernetes
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    And Cluster "demo" uses the class "docker-ferrol-1-27-v1"
    Then applying this is refused with "the release docker-ferrol-1-27-v1 is for v1.27.0":
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: Cluster
      metadata: {name: other}
      spec:
        topology: {classRef: {name: docker-ferrol-1-27-v1}, version: v1.27.5}
      """
    And patching Cluster "demo" is refused with "the release docker-ferrol-1-27-v1 is for v1.27.0":
      """
      spec: {topology: {version: v1.27.5}}
      """

  Scenario Outline: A Cluster cannot move to <case>
    Given the release source publishes "docker-ferrol-1-28-v1"
    And the release source publishes "<provider>-<name>-1-<minor>-v1"
    And a ClusterStack "ferrol" with:
      """
      spec: {kubernetesVersion: "1.28"}
      """
    And a ClusterStack "target" with:
      """
      spec: {provider: <provider>, name: <name>, kubernetesVersion: "1.<minor>"}
      """
    And Cluster "demo" uses the class "docker-ferrol-1-28-v1"
    # The annotation turns off Cluster API's own check of the version.
    Then patching Cluster "demo" is refused with "<message>":
      """
      metadata: {annotations: {unsafe.topology.cluster.x-k8s.io/disable-update-version-check: ""}}
      spec: {topology: {classRef: {name: <provider>-<name>-1-<minor>-v1}, version: v1.<minor>.0}}
      """

    Examples:
      | case                 | provider | name   | minor | message                    |
      | another provider     | hetzner  | ferrol | 28    | cannot move from the stack |
      | another stack        | docker   | other  | 28    | cannot move from the stack |
      | an older minor       | docker   | ferrol | 27    | may only rise              |
      | the minor after next | docker   | ferrol | 30    | may only rise              |

  Scenario: A Cluster can move to the next minor
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the release source publishes "docker-ferrol-1-28-v1"
    And a ClusterStack "ferrol"
    And a ClusterStack "next" with:
      """
      spec: {kubernetesVersion: "1.28"}
      """
    And Cluster "demo" uses the class "docker-ferrol-1-27-v1"
    When I patch Cluster "demo" with:
      """
      metadata: {annotations: {unsafe.topology.cluster.x-k8s.io/disable-update-version-check: ""}}
      spec: {topology: {classRef: {name: docker-ferrol-1-28-v1}, version: v1.28.0}}
      """
    Then deleting ClusterStack "next" is refused with "in use"
    And I delete ClusterStack "ferrol"

  Scenario Outline: A Cluster is admitted with <case>
    Given I apply:
      """
      apiVersion: cluster.x-k8s.io/v1beta2
      kind: ClusterClass
      metadata: {name: <class>}
      spec:
        infrastructure: {templateRef: {apiVersion: example.com/v1, kind: SomeTemplate, name: one}}
        controlPlane: {templateRef: {apiVersion: example.com/v1, kind: SomeTemplate, name: two}}
      """
    When Cluster "demo" uses the class "<class>"
    Then Cluster "demo" exists

    Examples:
      | case                          | class                 |
      | a class that is not a stack's | handmade              |
      | a release that does not exist | docker-ferrol-1-27-v1 |

  Scenario: A Cluster is admitted with no topology
    Given a ClusterStack "ferrol"
    When a STACKIT cluster "demo"
    Then Cluster "demo" exists
