Feature: Applying a release's chart

  Scenario Outline: A chart that <defect> leaves the release not ready
    Given the release source publishes "docker-ferrol-1-27-v1" with:
      """
      templates: {extra.yaml: '<text>'}
      """
    When a ClusterStack "ferrol"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" has condition HelmChartApplied=False with reason FailedToApplyObjects and message containing "extra.yaml"
    And ClusterStackRelease "docker-ferrol-1-27-v1" is not ready
    And ClusterStack "ferrol" matches:
      """
      status: {summary: [{name: v1, ready: false, phase: applying objects, message: FailedToApplyObjects}]}
      """
    And ClusterClass "docker-ferrol-1-27-v1" does not exist
    When the release source publishes "docker-ferrol-1-27-v1"
    Then within 1 minute ClusterStack "ferrol" is ready

    Examples:
      | defect                    | text                              |
      | does not render           | {{ fail "no" }}                   |
      | renders broken YAML       | kind: [                           |
      | renders a nameless object | {apiVersion: v1, kind: ConfigMap} |

  Scenario: An object that fails is not hidden by another of its name
    Given the release source publishes "docker-ferrol-1-27-v1" with:
      """
      templates:
        class.yaml: "{apiVersion: cluster.x-k8s.io/v1beta2, kind: ClusterClass, metadata: {name: same}, spec: {}}"
        settings.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: same}}"
      """
    When a ClusterStack "ferrol"
    Then for 30 seconds ClusterStackRelease "docker-ferrol-1-27-v1" matches:
      """
      status:
        ready: false
        resources: [{kind: ClusterClass, name: same, status: not-synced}, {kind: ConfigMap, name: same, status: synced}]
        conditions: [{type: HelmChartApplied, status: "False", reason: ObjectsApplyingOngoing}]
      """
    And ClusterStackRelease "docker-ferrol-1-27-v1" satisfies "self.status.resources[0].error.contains('Required value')"

  Scenario: A failed apply is tried again within 20 seconds
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the API server fails writes to ClusterClass with 500 once
    When a ClusterStack "ferrol"
    Then within 20 seconds ClusterStack "ferrol" is ready

  Scenario: A chart cannot reach into another namespace
    Given the release source publishes "docker-ferrol-1-27-v1" with:
      """
      templates: {extra.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: planted, namespace: kube-system}}"}
      """
    When a ClusterStack "ferrol"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" has condition HelmChartApplied=False with message containing "only in its own namespace"
    And ConfigMap "kube-system/planted" does not exist

  Scenario: The ClusterClass is repaired at once, and other objects at the next check
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "team/ferrol"
    When I delete ClusterClass "team/docker-ferrol-1-27-v1"
    Then ClusterClass "team/docker-ferrol-1-27-v1" exists
    When I patch ClusterClass "team/docker-ferrol-1-27-v1" with:
      """
      spec: {controlPlane: {templateRef: {name: edited}}}
      """
    Then ClusterClass "team/docker-ferrol-1-27-v1" satisfies "self.spec.controlPlane.templateRef.name == 'docker-ferrol-1-27-v1-control-plane'"
    When I patch ConfigMap "team/docker-ferrol-1-27-v1-settings" with:
      """
      data: {podCIDR: edited, added: kept}
      """
    Then within 10 minutes ConfigMap "team/docker-ferrol-1-27-v1-settings" satisfies "self.data == {'podCIDR': '192.168.0.0/16', 'added': 'kept'}"

  Scenario: An item added to one of the chart's lists is taken out again
    Given the release source publishes "docker-ferrol-1-27-v1" with:
      """
      templates:
        class.yaml: |
          apiVersion: cluster.x-k8s.io/v1beta2
          kind: ClusterClass
          metadata: {name: docker-ferrol-1-27-v1}
          spec:
            infrastructure: {templateRef: {apiVersion: example.com/v1, kind: SomeTemplate, name: one}}
            controlPlane: {templateRef: {apiVersion: example.com/v1, kind: SomeTemplate, name: two}}
            variables: [{name: size, required: false, schema: {openAPIV3Schema: {type: string, minLength: 1, enum: [small]}}}]
      """
    And a ClusterStack "ferrol"
    When I patch ClusterClass "docker-ferrol-1-27-v1" with:
      """
      spec:
        variables: [{name: size, required: false, schema: {openAPIV3Schema: {type: string, minLength: 1, enum: [small, large]}}}]
      """
    Then ClusterClass "docker-ferrol-1-27-v1" satisfies "self.spec.variables[0].schema.openAPIV3Schema.enum == ['small']"
    And the operator is quiet for 11 minutes

  Scenario: A restart writes nothing, and an object that the chart no longer has is deleted
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    And I remember "self.metadata.resourceVersion" of ClusterClass "docker-ferrol-1-27-v1" as "VERSION"
    When the release source publishes "docker-ferrol-1-27-v1" with:
      """
      templates: {settings.yaml: null}
      """
    And the operator restarts
    Then ConfigMap "docker-ferrol-1-27-v1-settings" is gone
    And ClusterStackRelease "docker-ferrol-1-27-v1" satisfies "self.status.resources.map(r, r.kind) == ['ClusterClass']"
    And ClusterClass "docker-ferrol-1-27-v1" satisfies "self.metadata.resourceVersion == '${VERSION}'"

  Scenario: Deletion needs no assets
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    And the operator stops
    And someone deletes the release "docker-ferrol-1-27-v1" in the cloud
    And I delete ClusterStack "ferrol"
    When the operator starts
    Then ClusterStackRelease "docker-ferrol-1-27-v1" is gone
    And ClusterClass "docker-ferrol-1-27-v1" is gone
    And ConfigMap "docker-ferrol-1-27-v1-settings" is gone

  Scenario: The finalizer stays until the objects are gone
    Given the release source publishes "docker-ferrol-1-27-v1"
    And a ClusterStack "ferrol"
    And the API server fails writes to ClusterClass with 500 for 3 seconds
    When I delete ClusterStack "ferrol"
    Then ClusterStackRelease "docker-ferrol-1-27-v1" has condition Ready=False with reason Deleting
    And within 20 seconds ClusterStackRelease "docker-ferrol-1-27-v1" is gone
    And ClusterClass "docker-ferrol-1-27-v1" is gone

  Scenario: Objects are removed even if their success was never saved
    Given the release source publishes "docker-ferrol-1-27-v1"
    And the API server fails the 2nd status write to ClusterStackRelease with 500
    And a ClusterStack "ferrol"
    And ClusterStackRelease "docker-ferrol-1-27-v1" satisfies "!self.status.ready"
    When I delete ClusterStack "ferrol"
    Then ClusterClass "docker-ferrol-1-27-v1" is gone

  Scenario: An object that two releases have goes with the last of them
    Given the release source publishes "docker-ferrol-1-27-v1" with:
      """
      templates: {extra.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: common}}"}
      """
    And the release source publishes "docker-ferrol-1-27-v2" with:
      """
      templates: {extra.yaml: "{apiVersion: v1, kind: ConfigMap, metadata: {name: common}}"}
      """
    And a ClusterStack "ferrol" with:
      """
      spec: {versions: [v1]}
      """
    When I patch ClusterStack "ferrol" with:
      """
      spec: {versions: []}
      """
    Then ClusterStackRelease "docker-ferrol-1-27-v1" is gone
    And ConfigMap "common" exists
    When I delete ClusterStack "ferrol"
    Then ConfigMap "common" is gone
