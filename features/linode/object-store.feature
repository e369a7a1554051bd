Feature: Bootstrap data that is too large for the metadata service

  Background:
    Given a ready Linode cluster "demo" with:
      """
      spec: {objectStore: {credentialsRef: {name: store-obj-key}}}
      """
    And I add 1 control plane machine to cluster "demo" with no bootstrap data
    And I remember "lists.range(2000).map(i, '# padding').join(' ')" of Cluster "demo" as "padding"
    And I patch Machine "demo-cp-0" with:
      """
      spec: {bootstrap: {dataSecretName: long}}
      """
    And I apply:
      """
      apiVersion: v1
      kind: Secret
      metadata: {name: long, labels: {clusterctl.cluster.x-k8s.io/move: ""}}
      stringData: {value: "#cloud-config\n${padding}\nruncmd: [join-by-way-of-the-store]\n"}
      """

  Scenario: It waits for the store, gets to the server, and is deleted once the Node has joined
    Then LinodeMachine "demo-cp-0" has condition Ready=False with message containing "default/store-obj-key does not exist"
    When I apply "bucket.yaml"
    Then the cloud has 1 bucket object
    And within 2 minutes Machine "demo-cp-0" is ready
    And the cloud has no bucket objects
    And LinodeMachine "demo-cp-0" has condition BootstrapDataDeleted=True
    And Secret "store-obj-key" satisfies "!self.metadata.finalizers.exists(f, f.contains('linodemachine'))"
    And the operator is quiet for 11 minutes

  Scenario: Data that fits needs no store
    When I add 1 control plane machine to cluster "demo"
    Then within 2 minutes Machine "demo-cp-1" is ready

  Scenario Outline: The Node joins, and no copy stays, after <trouble>
    Given <trouble>
    When I apply "bucket.yaml"
    Then within 5 minutes Machine "demo-cp-0" is ready
    And within 11 minutes LinodeMachine "demo-cp-0" has condition BootstrapDataDeleted=True
    And the cloud has no bucket objects

    Examples:
      | trouble                                                        |
      | the cloud loses the reply to "create bucket object"            |
      | the operator crashes after "create bucket object" and restarts |
      | the cloud loses the reply to "create server"                   |
      | the cloud fails "delete bucket object" with 500 once           |
      | the operator crashes after "delete bucket object" and restarts |

  Scenario Outline: The deletion of the copy is reported, although <trouble>
    Given the node of Machine "demo-cp-0" does not join
    And I apply "bucket.yaml"
    And within 2 minutes LinodeMachine "demo-cp-0" is ready
    And <trouble>
    When the node of Machine "demo-cp-0" joins
    Then within 1 minute the cloud has no bucket objects
    And within 1 minute LinodeMachine "demo-cp-0" has condition BootstrapDataDeleted=True

    Examples:
      | trouble                                                           |
      | the API server fails status writes to LinodeMachine with 409 once |
      | the operator crashes after a write to LinodeMachine and restarts  |

  Scenario: It is still reported after a move
    Given I apply "bucket.yaml"
    And within 5 minutes LinodeMachine "demo-cp-0" has condition BootstrapDataDeleted=True
    When I move cluster "demo"
    Then within 1 minute LinodeMachine "demo-cp-0" has condition BootstrapDataDeleted=True

  Scenario: A machine that never joins takes its copy along, after a move, and although its key is deleted first
    Given the node of Machine "demo-cp-0" does not join
    And I apply "bucket.yaml"
    And I patch LinodeObjectStorageBucket "store" with:
      """
      spec: {forceDeleteBucket: false}
      """
    And within 2 minutes LinodeMachine "demo-cp-0" is ready
    When I move cluster "demo"
    And I delete LinodeObjectStorageKey "store"
    Then for 1 minute LinodeObjectStorageKey "store" has condition Ready=False with message containing "in use by linodemachine default.demo-cp-0"
    And the cloud has 1 bucket object
    When I delete Machine "demo-cp-0"
    Then within 2 minutes LinodeObjectStorageKey "store" is gone
    And the cloud has no bucket objects

  Scenario: The second store steps in for one that refuses, and a refused instance does not make them take turns
    Given I patch LinodeCluster "demo" with:
      """
      spec: {objectStore: {credentialsRef: {name: broken}, secondaryCredentialsRef: {name: store-obj-key}}}
      """
    And the cloud fails "create server" with 500 for 1 minute
    And the operator stops
    And I apply "bucket.yaml"
    And I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: broken}, stringData: {bucket: store, endpoint: "${OBJECT_STORAGE_ENDPOINT}", access: a, secret: s}}
      """
    When the operator starts
    Then within 5 minutes Machine "demo-cp-0" is ready
    And LinodeMachine "demo-cp-0" has condition BootstrapDataDeleted=True
    And the cloud has received at most 10 "create bucket object" calls
    And Secret "broken" satisfies "!has(self.metadata.finalizers)"

  Scenario: A store that refused while there was no other does not hold up the deletion
    Given I patch LinodeCluster "demo" with:
      """
      spec: {objectStore: {credentialsRef: {name: broken}, secondaryCredentialsRef: {name: store-obj-key}}}
      """
    And I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: broken}, stringData: {bucket: store, endpoint: "${OBJECT_STORAGE_ENDPOINT}", access: a, secret: s}}
      """
    And within 5 minutes the cloud has received at least 2 "create bucket object" calls
    When I apply "bucket.yaml"
    Then within 10 minutes Machine "demo-cp-0" is ready
    And within 1 minute LinodeMachine "demo-cp-0" has condition BootstrapDataDeleted=True

  Scenario: A URL is valid for presignedURLDuration
    Given I patch LinodeCluster "demo" with:
      """
      spec: {objectStore: {presignedURLDuration: 1h}}
      """
    And the cloud takes 16 minutes to create servers
    When I apply "bucket.yaml"
    Then within 40 minutes Machine "demo-cp-0" is ready

  Scenario: A server whose URL expires before it starts gets no Node
    Given I patch LinodeCluster "demo" with:
      """
      spec: {objectStore: {presignedURLDuration: 30s}}
      """
    When I apply "bucket.yaml"
    Then within 10 minutes the cloud has 1 server satisfying "self.status == 'running'"
    And the cloud has 1 bucket object
    And for 2 minutes cluster "demo" has no nodes
