Feature: A Linode cluster's NodeBalancer

  Scenario: A cluster gets a NodeBalancer, and then nothing more is written
    Given a Linode cluster "demo"
    Then LinodeCluster "demo" has condition Ready=True with reason LoadBalancerReady
    And LinodeCluster "demo" has condition Paused=False with reason NotPaused
    And LinodeCluster "demo" has a Normal event Created
    And the endpoint of cluster "demo" is the address of its load balancer
    And Cluster "demo" satisfies "self.status.initialization.infrastructureProvisioned"
    And the cloud has 1 load balancer matching:
      """
      {region: us-ord, tags: ["owner:default/demo"]}
      """
    And the cloud has 1 load balancer port matching:
      """
      {port: 6443, protocol: tcp, algorithm: roundrobin, check: connection}
      """
    When I remember "self.id" of the load balancer for LinodeCluster "demo" in the cloud as "balancer"
    And I remember "self.id" of the load balancer port for LinodeCluster "demo" in the cloud as "config"
    Then LinodeCluster "demo" matches:
      """
      metadata:
        finalizers: [linodecluster.infrastructure.cluster.x-k8s.io]
      spec:
        controlPlaneEndpoint: {port: 6443}
        network:
          nodeBalancerID: ${balancer}
          apiserverNodeBalancerConfigID: ${config}
      status: {ready: true}
      """
    When I clear the call log
    Then the operator is quiet for 21 minutes
    And the cloud has received 2 "get load balancer" calls

  Scenario: The cluster is not ready until the address exists
    Given the cloud takes 45 seconds to create load balancers
    And a Linode cluster "demo"
    Then LinodeCluster "demo" has condition Ready=False with reason Provisioning
    And for 44 seconds LinodeCluster "demo" satisfies "!has(self.spec.controlPlaneEndpoint) && !has(self.status.initialization)"
    And within 6 seconds LinodeCluster "demo" is ready
    And the endpoint of cluster "demo" is the address of its load balancer
    And the cloud has received 1 "create load balancer" call

  Scenario Outline: A create that fails with <status> is reported, and retried ever more slowly
    Given the cloud fails "create load balancer" with <status> saying "<text>"
    And a Linode cluster "demo"
    Then LinodeCluster "demo" has condition Ready=False with reason CreateError
    And LinodeCluster "demo" has condition Ready=False with message containing "<text>"
    And LinodeCluster "demo" has a Warning event CreateError
    And for 20 minutes the cloud has received at most 12 "create load balancer" calls
    When the cloud recovers
    Then within 5 minutes LinodeCluster "demo" is ready

    Examples:
      | status | text                  |
      | 400    | Account limit reached |
      | 400    | Linode busy.          |
      | 429    | Too many requests     |
      | 503    | Try again later       |

  Scenario: A cluster whose calls keep being refused notices a pause and a deletion at once
    Given the cloud fails "create load balancer" with 503
    And a Linode cluster "demo"
    Then the cloud has received 1 "create load balancer" call
    When I pause Cluster "demo"
    Then LinodeCluster "demo" has condition Paused=True
    When I unpause Cluster "demo"
    And I delete Cluster "demo"
    Then within 10 seconds Cluster "demo" is gone

  Scenario: A mistyped region can be corrected
    Given a Linode cluster "demo" with:
      """
      spec: {region: us-odr}
      """
    Then LinodeCluster "demo" has condition Ready=False with message containing "region"
    When I patch LinodeCluster "demo" with:
      """
      spec: {region: us-ord}
      """
    Then LinodeCluster "demo" is ready

  Scenario Outline: Nothing is made twice after <trouble>
    Given <trouble>
    And a ready Linode cluster "demo" with:
      """
      spec: {network: {additionalPorts: [{port: 8132}]}}
      """
    Then the cloud has received 1 "create load balancer" call
    And the cloud has 2 load balancer ports
    And the cloud has received <tries> "create load balancer port" calls
    And the endpoint of cluster "demo" is the address of its load balancer

    Examples:
      | trouble                                                             | tries |
      | the cloud loses the reply to "create load balancer"                 | 2     |
      | the cloud loses the reply to "create load balancer port"            | 2     |
      | the cloud fails the 2nd "create load balancer port" with 500        | 3     |
      | the operator crashes after "create load balancer" and restarts      | 2     |
      | the operator crashes after "create load balancer port" and restarts | 2     |

  Scenario: A NodeBalancer deleted in the console is reported, and not replaced
    Given a ready Linode cluster "demo"
    When someone deletes the load balancer in the cloud
    Then within 10 minutes LinodeCluster "demo" has condition Ready=False with reason NotFound
    And LinodeCluster "demo" satisfies "self.status.initialization.provisioned && !self.status.ready"
    When I patch LinodeCluster "demo" with:
      """
      spec: {network: {nodeBalancerID: null}}
      """
    Then LinodeCluster "demo" has condition Ready=False with message containing "cannot have the endpoint's address"
    And for 10 minutes the cloud has no load balancers

  Scenario: A port deleted in the console comes back
    Given a ready Linode cluster "demo"
    When someone deletes the load balancer port in the cloud
    Then within 10 minutes the cloud has 1 load balancer port
    When I remember "self.id" of the load balancer port for LinodeCluster "demo" in the cloud as "config"
    Then LinodeCluster "demo" satisfies "self.spec.network.apiserverNodeBalancerConfigID == ${config}"

  Scenario: A failed check is reported and retried, and the cluster stays provisioned
    Given a ready Linode cluster "demo"
    And from now on LinodeCluster "demo" satisfies "self.status.initialization.provisioned"
    And from now on LinodeCluster "demo" satisfies "self.status.ready == self.status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')"
    When the cloud fails "get load balancer" with 500 once
    Then within 10 minutes LinodeCluster "demo" has condition Ready=False with reason UpdateError
    And within 5 seconds LinodeCluster "demo" is ready
